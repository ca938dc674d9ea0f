//! The text form of an event: its time, its level, and its fields as `name=value`.
//!
//! tracing-subscriber's own form looks the same, but passes each piece through `format_args`
//! several times over, which came to a tenth of the work of a request.

use std::{cell::RefCell, fmt, net::IpAddr};

use tracing::{
    Event, Subscriber,
    field::{Field, Visit},
};
use tracing_subscriber::{
    fmt::{FmtContext, FormatEvent, FormatFields, format::Writer},
    registry::LookupSpan,
};

/// It escapes nothing: the only text of a client's that is ever logged is a checked request id.
pub struct Text;

struct Fields<'a> {
    line: Writer<'a>,
    result: fmt::Result,
}

impl<S, N> FormatEvent<S, N> for Text
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(
        &self,
        _: &FmtContext<'_, S, N>,
        mut line: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        write_time(&mut line)?;
        line.write_str(event.metadata().level().as_str())?;
        let mut fields = Fields { line, result: Ok(()) };
        event.record(&mut fields);
        fields.result.and(fields.line.write_char('\n'))
    }
}

/// A busy server logs many lines in one millisecond, and spells its time once.
fn write_time(line: &mut Writer<'_>) -> fmt::Result {
    thread_local!(static LAST: RefCell<(i64, String)> = RefCell::default());
    let now = jiff::Timestamp::now();
    LAST.with_borrow_mut(|(millisecond, text)| {
        if *millisecond != now.as_millisecond() {
            (*millisecond, *text) = (now.as_millisecond(), format!("{now:.3} "));
        }
        line.write_str(text)
    })
}

/// The same as `to_string`, for a fifth of the work on IPv4.
pub fn address(address: IpAddr) -> String {
    let IpAddr::V4(address) = address else { return address.to_string() };
    let mut text = String::with_capacity(16);
    for octet in address.octets() {
        text.extend([itoa::Buffer::new().format(octet), "."]);
    }
    text.pop();
    text
}

impl Fields<'_> {
    fn write(&mut self, field: &Field, value: impl FnOnce(&mut Writer<'_>) -> fmt::Result) {
        self.result = self.result.and_then(|()| {
            self.line.write_str(" ")?;
            if field.name() != "message" {
                self.line.write_str(field.name())?;
                self.line.write_str("=")?;
            }
            value(&mut self.line)
        });
    }
}

impl Visit for Fields<'_> {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.write(field, |line| line.write_str(value));
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.record_str(field, itoa::Buffer::new().format(value));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.write(field, |line| write!(line, "{value:?}"));
    }
}
