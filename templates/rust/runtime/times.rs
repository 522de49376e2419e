//! Reads RFC 3339, and has CEL's timestamps and durations, both as counts of nanoseconds.

// @helper NANOSECONDS
const NANOSECONDS: i128 = 1_000_000_000;

// @helper digits_up_to
/// The number that the digits spell, if it is at most `most`.
fn digits_up_to(digits: &[u8], most: u32) -> Option<u32> {
    let add = |sum: u32, &c: &u8| Some(sum * 10 + char::from(c).to_digit(10)?);
    digits.iter().try_fold(0, add).filter(|&sum| sum <= most)
}

// @helper days_in_month
fn days_in_month(year: u32, month: u32) -> u32 {
    let is_leap = matches!((year % 4, year % 100, year % 400), (0, 1.., _) | (_, _, 0));
    match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    }
}

// @helper calendar_date
/// The year, month and day of `2026-03-01`.
fn calendar_date(text: &[u8]) -> Option<(u32, u32, u32)> {
    let [year @ .., b'-', m0, m1, b'-', d0, d1] = <[u8; 10]>::try_from(text).ok()? else {
        return None;
    };
    let (year, month) = (digits_up_to(&year, 9999)?, digits_up_to(&[m0, m1], 12)?);
    let day = digits_up_to(&[d0, d1], days_in_month(year, month))?;
    (day > 0).then_some((year, month, day))
}

// @helper days_since_1970
fn days_since_1970((year, month, day): (u32, u32, u32)) -> i64 {
    let leap_days = year.div_ceil(4) - year.div_ceil(100) + year.div_ceil(400);
    let in_year: u32 = (1..month).map(|m| days_in_month(year, m)).sum();
    i64::from(365 * year + leap_days + in_year + day) - 719_529
}

// @helper ClockTime
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
struct ClockTime {
    /// In UTC. A leap second counts as the second before it.
    seconds: i64,
    nanosecond: u32,
    offset_minutes: i32,
    is_leap: bool,
}

// @helper time_of_day
/// Of `23:59:60.5+01:00`, with its seconds counted from midnight.
fn time_of_day(text: &[u8]) -> Option<ClockTime> {
    let minutes = |text: &[u8]| match *text {
        [h0, h1, b':', m0, m1] => {
            Some(digits_up_to(&[h0, h1], 23)? * 60 + digits_up_to(&[m0, m1], 59)?)
        }
        _ => None,
    };
    let [b':', s0, s1, rest @ ..] = text.get(5..)? else {
        return None;
    };
    let (fraction, zone) = match rest {
        [b'.', rest @ ..] if peek(rest, 0).is_ascii_digit() => {
            rest.split_at(scan_digits(rest, 0, 0).0)
        }
        _ => rest.split_at(0),
    };
    let offset_minutes = match zone {
        [b'Z' | b'z'] => 0,
        [b'+', offset @ ..] => minutes(offset)? as i32,
        [b'-', offset @ ..] => -(minutes(offset)? as i32),
        _ => return None,
    };
    let second = digits_up_to(&[*s0, *s1], 60)?;
    let minute = minutes(&text[..5])? as i32 - offset_minutes;
    let nine: [u8; 9] = std::array::from_fn(|i| peek(fraction, i).max(b'0'));
    Some(ClockTime {
        seconds: i64::from(minute * 60 + second.min(59) as i32),
        nanosecond: digits_up_to(&nine, u32::MAX)?,
        offset_minutes,
        is_leap: second == 60,
    })
}

// @helper clock_time
/// Of an RFC 3339 timestamp, with its seconds counted from 1970.
fn clock_time(text: &str) -> Option<ClockTime> {
    let text = text.as_bytes();
    let days = days_since_1970(calendar_date(text.get(..10)?)?);
    let [b'T' | b't', clock @ ..] = &text[10..] else {
        return None;
    };
    let mut time = time_of_day(clock)?;
    time.seconds += days * 86_400;
    Some(time)
}

// @helper moment
/// Holds a timestamp to the years 1 to 9999.
pub fn moment(at: i128) -> Evaluated<i128> {
    let years = -62_135_596_800 * NANOSECONDS..253_402_300_800 * NANOSECONDS;
    unless_overflow(years.contains(&at).then_some(at))
}

// @helper parse_timestamp
pub fn parse_timestamp(text: &str) -> Evaluated<i128> {
    let time = clock_time(text).ok_or_else(|| failure("parse", "this is no timestamp"))?;
    let rest = if time.is_leap {
        NANOSECONDS
    } else {
        time.nanosecond.into()
    };
    moment(i128::from(time.seconds) * NANOSECONDS + rest)
}

// @helper parse_duration
pub fn parse_duration(text: &str) -> Evaluated<i64> {
    fn leading(text: &str, test: fn(char) -> bool) -> (&str, &str) {
        text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()))
    }
    let is_digit = |c: char| c.is_ascii_digit();
    let (mut rest, mut total) = (text.strip_prefix(['-', '+']).unwrap_or(text), 0_i128);
    let mut more = rest != "0";
    while more {
        let (whole, after) = leading(rest, is_digit);
        let fraction = after.strip_prefix('.').map(|text| leading(text, is_digit));
        let (fraction, after) = fraction.unwrap_or(("", after));
        let (unit, after) = leading(after, char::is_alphabetic);
        let unit = match unit {
            _ if whole.is_empty() && fraction.is_empty() => 0,
            "h" => 3600 * NANOSECONDS,
            "m" => 60 * NANOSECONDS,
            "s" => NANOSECONDS,
            "ms" => 1_000_000,
            "us" => 1000,
            other => i128::from(other == "ns"),
        };
        if unit == 0 {
            return Err(failure("parse", "this is no duration"));
        }
        let number = |digits: &str| {
            let digits = digits.trim_start_matches('0').bytes().take(20);
            digits.fold(0, |sum, c| sum * 10 + i128::from(c - b'0'))
        };
        let part = number(&format!("{fraction:0<18.18}")) * unit / NANOSECONDS.pow(2);
        total = total.saturating_add(number(whole) * unit + part);
        (rest, more) = (after, !after.is_empty());
    }
    let total = if text.starts_with('-') { -total } else { total };
    unless_overflow(total.try_into().ok())
}

// @helper later_by
pub fn later_by(at: i128, span: i64) -> Evaluated<i128> {
    moment(at + i128::from(span))
}

// @helper added_to
pub fn added_to(span: i64, at: i128) -> Evaluated<i128> {
    later_by(at, span)
}

// @helper earlier_by
pub fn earlier_by(at: i128, span: i64) -> Evaluated<i128> {
    moment(at - i128::from(span))
}

// @helper time_between
pub fn time_between(a: i128, b: i128) -> Evaluated<i64> {
    unless_overflow((a - b).try_into().ok())
}
