//! Converts the runtime's types to and from other crates' types, under features of their names.

// @helper Uuid
#[cfg(feature = "uuid")]
impl From<uuid::Uuid> for Uuid {
    fn from(id: uuid::Uuid) -> Self {
        Self::from_u128(id.as_u128())
    }
}

// @helper Uuid
#[cfg(feature = "uuid")]
impl From<Uuid> for uuid::Uuid {
    fn from(id: Uuid) -> Self {
        Self::from_u128(id.as_u128())
    }
}

// @helper out_of_range
#[cfg(any(feature = "chrono", feature = "jiff", feature = "rust_decimal"))]
fn out_of_range() -> ValidationError {
    refusal("range", "does not fit the type that it is converted to")
}

// @helper date_time_at
/// An instant on a clock that is so many seconds ahead. RFC 3339 has no seconds in an offset, and
/// none of a day or more, so such a clock gives way to UTC.
#[cfg(any(feature = "chrono", feature = "jiff"))]
fn date_time_at(seconds: i64, nanosecond: u32, ahead: i32) -> Result<DateTime, ValidationError> {
    let is_writable = ahead % 60 == 0 && ahead.abs() < 86_400;
    let ahead = if is_writable { ahead } else { 0 };
    let clock = DateTime::from_unix(seconds + i64::from(ahead), nanosecond);
    let mut time = clock.ok_or_else(out_of_range)?;
    if ahead != 0 {
        let (sign, minutes) = (if ahead < 0 { '-' } else { '+' }, ahead.abs() / 60);
        time.text.pop();
        time.text += &format!("{sign}{:02}:{:02}", minutes / 60, minutes % 60);
    }
    Ok(time)
}

// @helper DateTime
/// It keeps the offset. A leap second is the instant before it.
#[cfg(feature = "chrono")]
impl<Zone: chrono::TimeZone> TryFrom<chrono::DateTime<Zone>> for DateTime {
    type Error = ValidationError;

    fn try_from(time: chrono::DateTime<Zone>) -> Result<Self, Self::Error> {
        let ahead = chrono::Offset::fix(time.offset()).local_minus_utc();
        let nanosecond = time.timestamp_subsec_nanos().min(999_999_999);
        date_time_at(time.timestamp(), nanosecond, ahead)
    }
}

// @helper DateTime
#[cfg(feature = "chrono")]
impl TryFrom<&DateTime> for chrono::DateTime<chrono::Utc> {
    type Error = ValidationError;

    fn try_from(time: &DateTime) -> Result<Self, Self::Error> {
        let (seconds, nanosecond) = time.to_unix();
        let found = chrono::TimeZone::timestamp_opt(&chrono::Utc, seconds, nanosecond);
        found.single().ok_or_else(out_of_range)
    }
}

// @helper DateTime
#[cfg(feature = "chrono")]
impl TryFrom<&DateTime> for chrono::DateTime<chrono::FixedOffset> {
    type Error = ValidationError;

    fn try_from(time: &DateTime) -> Result<Self, Self::Error> {
        let instant = chrono::DateTime::<chrono::Utc>::try_from(time)?;
        let offset = chrono::FixedOffset::east_opt(time.offset_minutes() * 60);
        Ok(instant.with_timezone(&offset.ok_or_else(out_of_range)?))
    }
}

// @helper DateTime
/// It keeps the offset, but not the name of the zone.
#[cfg(feature = "jiff")]
impl TryFrom<&jiff::Zoned> for DateTime {
    type Error = ValidationError;

    fn try_from(time: &jiff::Zoned) -> Result<Self, Self::Error> {
        // Before 1970, jiff counts the fraction backwards.
        let instant = time.timestamp();
        let fraction = instant.subsec_nanosecond();
        let seconds = instant.as_second() - i64::from(fraction < 0);
        let nanosecond = fraction.rem_euclid(1_000_000_000).unsigned_abs();
        date_time_at(seconds, nanosecond, time.offset().seconds())
    }
}

// @helper DateTime
#[cfg(feature = "jiff")]
impl TryFrom<jiff::Timestamp> for DateTime {
    type Error = ValidationError;

    fn try_from(time: jiff::Timestamp) -> Result<Self, Self::Error> {
        Self::try_from(&time.to_zoned(jiff::tz::TimeZone::UTC))
    }
}

// @helper DateTime
#[cfg(feature = "jiff")]
impl TryFrom<&DateTime> for jiff::Timestamp {
    type Error = ValidationError;

    fn try_from(time: &DateTime) -> Result<Self, Self::Error> {
        let (seconds, nanosecond) = time.to_unix();
        Self::new(seconds, nanosecond as i32).map_err(|_| out_of_range())
    }
}

// @helper DateTime
#[cfg(feature = "jiff")]
impl TryFrom<&DateTime> for jiff::Zoned {
    type Error = ValidationError;

    fn try_from(time: &DateTime) -> Result<Self, Self::Error> {
        let offset = jiff::tz::Offset::from_seconds(time.offset_minutes() * 60);
        let zone = offset.map_err(|_| out_of_range())?.to_time_zone();
        Ok(jiff::Timestamp::try_from(time)?.to_zoned(zone))
    }
}

// @helper Date
#[cfg(feature = "chrono")]
impl TryFrom<chrono::NaiveDate> for Date {
    type Error = ValidationError;

    fn try_from(date: chrono::NaiveDate) -> Result<Self, Self::Error> {
        use chrono::Datelike;
        let year = date.year().try_into().map_err(|_| out_of_range())?;
        Self::new(year, date.month(), date.day()).ok_or_else(out_of_range)
    }
}

// @helper Date
#[cfg(feature = "chrono")]
impl TryFrom<Date> for chrono::NaiveDate {
    type Error = ValidationError;

    fn try_from(Date(year, month, day): Date) -> Result<Self, Self::Error> {
        Self::from_ymd_opt(year as i32, month, day).ok_or_else(out_of_range)
    }
}

// @helper Date
#[cfg(feature = "jiff")]
impl TryFrom<jiff::civil::Date> for Date {
    type Error = ValidationError;

    fn try_from(date: jiff::civil::Date) -> Result<Self, Self::Error> {
        let year = date.year().try_into().map_err(|_| out_of_range())?;
        Self::new(year, date.month() as u32, date.day() as u32).ok_or_else(out_of_range)
    }
}

// @helper Date
#[cfg(feature = "jiff")]
impl TryFrom<Date> for jiff::civil::Date {
    type Error = ValidationError;

    fn try_from(Date(year, month, day): Date) -> Result<Self, Self::Error> {
        Self::new(year as i16, month as i8, day as i8).map_err(|_| out_of_range())
    }
}

// @helper Decimal
/// It keeps the scale.
#[cfg(feature = "rust_decimal")]
impl From<rust_decimal::Decimal> for Decimal {
    fn from(value: rust_decimal::Decimal) -> Self {
        let (digits, exponent) = (value.mantissa(), -i64::from(value.scale()));
        let coefficient = digits.unsigned_abs().to_string();
        computed_decimal(digits < 0, coefficient.trim_start_matches('0'), exponent)
    }
}

// @helper Decimal
/// It never rounds, so it fails beyond 96 bits or 28 places.
#[cfg(feature = "rust_decimal")]
impl TryFrom<&Decimal> for rust_decimal::Decimal {
    type Error = ValidationError;

    fn try_from(value: &Decimal) -> Result<Self, Self::Error> {
        Self::from_str_exact(&value.to_plain_string()).map_err(|_| out_of_range())
    }
}
