//! The text form of an event: its time, its level, and its fields as `name=value`.
//!
//! tracing-subscriber's own form looks the same, but passes each piece through `format_args`
//! several times over, which came to a tenth of the work of a request.

use std::fmt;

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
        write!(line, "{:.3} {}", jiff::Timestamp::now(), event.metadata().level().as_str())?;
        let mut fields = Fields { line, result: Ok(()) };
        event.record(&mut fields);
        fields.result.and(fields.line.write_char('\n'))
    }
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
