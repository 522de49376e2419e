//! Checked types for the formats, since the standard library has none.

// @helper DateTime
/// An RFC 3339 timestamp. It keeps its text: the offset, the letter case, every digit of the
/// fraction, and a leap second. Two are equal if their texts are. Make one with `parse`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct DateTime {
    text: String,
}

// @helper DateTime
impl DateTime {
    /// The timestamp in UTC, if it lies within the years 0 to 9999.
    pub fn from_unix(seconds: i64, nanosecond: u32) -> Option<Self> {
        let (days, time) = (seconds.div_euclid(86_400), seconds.rem_euclid(86_400));
        let near = u32::try_from((days + 719_528) * 400 / 146_097 + 1).ok();
        let has_begun = |&date: &(u32, u32, u32)| days_since_1970(date) <= days;
        let months = (0..=near?.min(9999))
            .rev()
            .flat_map(|y| (1..=12).rev().map(move |m| (y, m, 1)));
        let first @ (year, month, _) = months.take(36).find(has_begun)?;
        let day = days - days_since_1970(first) + 1;
        let (hour, minute, second) = (time / 3600, time / 60 % 60, time % 60);
        let fraction = format!(".{nanosecond:09}");
        let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
        let text =
            format!("{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}{fraction}Z");
        text.parse().ok().filter(|_| nanosecond < 1_000_000_000)
    }

    /// The same, from the system's clock. It has to be after 1970.
    pub fn from_system_time(time: std::time::SystemTime) -> Option<Self> {
        let since = time.duration_since(std::time::UNIX_EPOCH).ok()?;
        Self::from_unix(since.as_secs().try_into().ok()?, since.subsec_nanos())
    }

    /// The seconds since 1970, and the nanoseconds after those. Compare instants by this.
    /// A leap second is the instant before it.
    pub fn to_unix(&self) -> (i64, u32) {
        match clock_time(&self.text).unwrap_or_default() {
            time if time.is_leap => (time.seconds, 999_999_999),
            time => (time.seconds, time.nanosecond),
        }
    }

    /// How far its clock is ahead of UTC.
    pub fn offset_minutes(&self) -> i32 {
        clock_time(&self.text).unwrap_or_default().offset_minutes
    }

    /// The text that is written.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

// @helper DateTime
impl std::str::FromStr for DateTime {
    type Err = ValidationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match clock_time(text) {
            Some(time) if !time.is_leap || time.seconds.rem_euclid(86_400) == 86_399 => {
                Ok(as_date_time(text))
            }
            _ => Err(refusal("format", "must be a valid date-time")),
        }
    }
}

// @helper DateTime
/// By instant, and then by text, so that it agrees with `Eq`.
impl Ord for DateTime {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.to_unix(), &self.text).cmp(&(other.to_unix(), &other.text))
    }
}

// @helper DateTime
impl PartialOrd for DateTime {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

// @helper DateTime
impl fmt::Display for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

// @helper as_date_time
/// For text that has been checked, or will be with the rest of a decision's output.
pub fn as_date_time(text: &str) -> DateTime {
    DateTime {
        text: text.to_owned(),
    }
}

// @helper read_date_time
pub fn read_date_time(v: JsonNode) -> Option<DateTime> {
    Some(as_date_time(v.text()))
}

// @helper write_date_time
pub fn write_date_time(w: &mut JsonWriter, m: &DateTime) {
    write_string(w, m.as_str());
}

// @helper Date
/// A day of the calendar, in no time zone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(u32, u32, u32);

// @helper Date
impl Date {
    /// The day, if there is one such in the years 0 to 9999.
    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        let exists = year <= 9999 && (1..=days_in_month(year, month)).contains(&day);
        exists.then_some(Self(year, month, day))
    }

    /// From 0 to 9999.
    pub fn year(self) -> u32 {
        self.0
    }

    /// From 1 to 12.
    pub fn month(self) -> u32 {
        self.1
    }

    /// From 1 to 31.
    pub fn day(self) -> u32 {
        self.2
    }
}

// @helper Date
impl std::str::FromStr for Date {
    type Err = ValidationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let date = calendar_date(text.as_bytes()).map(|(y, m, d)| Self(y, m, d));
        date.ok_or_else(|| refusal("format", "must be a valid date"))
    }
}

// @helper Date
impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.0, self.1, self.2)
    }
}

// @helper as_date
/// Gives a date that no check accepts, for text that is no date.
pub fn as_date(text: &str) -> Date {
    text.parse().unwrap_or(Date(0, 0, 0))
}

// @helper read_date
pub fn read_date(v: JsonNode) -> Option<Date> {
    v.text().parse().ok()
}

// @helper write_date
pub fn write_date(w: &mut JsonWriter, m: &Date) {
    w.print(format_args!("\"{m}\""));
}

// @helper Uuid
/// A UUID that keeps the letter case that it was read with. Equality ignores that.
#[derive(Clone, Copy, Eq)]
pub struct Uuid([u8; 36]);

// @helper Uuid
impl Uuid {
    /// The UUID with these bits, in lower case.
    pub fn from_u128(bits: u128) -> Self {
        let mut text = format!("{bits:032x}");
        for at in [8, 13, 18, 23] {
            text.insert(at, '-');
        }
        as_uuid(&text)
    }

    /// Its bits.
    pub fn as_u128(&self) -> u128 {
        let digits = self.as_str().chars().filter_map(|c| c.to_digit(16));
        digits.fold(0, |bits, digit| bits << 4 | u128::from(digit))
    }

    /// The text that is written.
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default()
    }
}

// @helper Uuid
impl std::str::FromStr for Uuid {
    type Err = ValidationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fits = |(at, c): (usize, u8)| match at {
            8 | 13 | 18 | 23 => c == b'-',
            _ => c.is_ascii_hexdigit(),
        };
        match text.as_bytes().try_into() {
            Ok(bytes) if text.bytes().enumerate().all(fits) => Ok(Self(bytes)),
            _ => Err(refusal("format", "must be a valid uuid")),
        }
    }
}

// @helper Uuid
impl PartialEq for Uuid {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

// @helper Uuid
impl Ord for Uuid {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_u128().cmp(&other.as_u128())
    }
}

// @helper Uuid
impl PartialOrd for Uuid {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

// @helper Uuid
impl std::hash::Hash for Uuid {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u128(self.as_u128());
    }
}

// @helper Uuid
impl fmt::Display for Uuid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

// @helper Uuid
impl fmt::Debug for Uuid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Uuid({self})")
    }
}

// @helper as_uuid
/// Gives a value that no check accepts, for text that is no UUID.
pub fn as_uuid(text: &str) -> Uuid {
    Uuid(text.as_bytes().try_into().unwrap_or([b'?'; 36]))
}

// @helper read_uuid
pub fn read_uuid(v: JsonNode) -> Option<Uuid> {
    Some(as_uuid(v.text()))
}

// @helper write_uuid
pub fn write_uuid(w: &mut JsonWriter, m: &Uuid) {
    write_string(w, m.as_str());
}
