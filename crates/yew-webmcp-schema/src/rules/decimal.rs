//! Exact arithmetic on numbers that travel as text, such as a `Decimal`.

use std::cmp::Ordering;

/// `0.digits × 10^exponent`, with no zeros at either end of the digits.
pub(super) struct Decimal {
    sign: i8,
    exponent: i64,
    digits: Vec<u8>,
}

impl Decimal {
    pub fn parse(text: &str) -> Option<Self> {
        let (mut digits, mut exponent, mut in_fraction) = (Vec::new(), 0i64, false);
        let unsigned = text.trim_prefix(['-', '+']);
        unsigned.bytes().find(u8::is_ascii_digit)?;
        for (index, byte) in unsigned.bytes().enumerate() {
            match byte {
                b'0' if digits.is_empty() => exponent -= i64::from(in_fraction),
                b'0'..=b'9' => {
                    digits.push(byte - b'0');
                    exponent += i64::from(!in_fraction);
                }
                b'.' if !in_fraction => in_fraction = true,
                b'e' | b'E' => {
                    exponent = exponent.saturating_add(unsigned.get(index + 1..)?.parse().ok()?);
                    break;
                }
                _ => return None,
            }
        }
        while digits.pop_if(|digit| *digit == 0).is_some() {}
        let sign = i8::from(!digits.is_empty()) * if text.starts_with('-') { -1 } else { 1 };
        Some(Self { sign, exponent, digits })
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        let size = self.exponent.cmp(&other.exponent).then(self.digits.cmp(&other.digits));
        self.sign.cmp(&other.sign).then(match self.sign {
            0 => Ordering::Equal,
            1 => size,
            _ => size.reverse(),
        })
    }

    pub fn is_multiple_of(&self, step: &Self) -> bool {
        let scale = |number: &Self| number.exponent.saturating_sub(number.digits.len() as i64);
        let push = |number: u64, digit: &u8| number.wrapping_mul(10).wrapping_add((*digit).into());
        let divisor = step.digits.iter().fold(0, push).max(1);
        // Past 64 zeros, the divisor has no more twos or fives to cancel.
        let zeros = scale(self).saturating_sub(scale(step)).min(64);
        let digits = self.digits.iter().chain((0..zeros).map(|_| &0));
        self.sign == 0 || zeros >= 0 && digits.fold(0, |rest, d| push(rest, d) % divisor) == 0
    }
}
