//! The text form of an event: its time, its level, and its fields as `name=value`.
//!
//! tracing-subscriber's own form passes each piece through `format_args` several times over, which
//! comes to a tenth of the work of a request.

use std::{
    cell::RefCell,
    fmt::{self, Debug},
};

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
        event.record(&mut Fields(line.by_ref()));
        line.write_char('\n')
    }
}

/// A busy server logs many lines in one millisecond. Spelling that time only once saves 2% of a
/// request's instructions.
fn write_time(line: &mut Writer<'_>) -> fmt::Result {
    thread_local!(static LAST: RefCell<(i64, String)> = RefCell::default());
    let now = jiff::Timestamp::now();
    LAST.with_borrow_mut(|(millisecond, text)| {
        if *millisecond != now.as_millisecond() {
            *millisecond = now.as_millisecond();
            *text = format!("{now:.3} ");
        }
        line.write_str(text)
    })
}

/// Appends an event's fields to its line. That is a string in memory, so no write can fail.
struct Fields<'a>(Writer<'a>);

impl Visit for Fields<'_> {
    fn record_str(&mut self, field: &Field, value: &str) {
        for part in [" ", field.name(), "=", value] {
            _ = self.0.write_str(part);
        }
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.record_str(field, itoa::Buffer::new().format(value));
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        // A message stands without its name.
        if field.name() == "message" {
            _ = self.0.write_char(' ');
        } else {
            self.record_str(field, "");
        }
        _ = write!(self.0, "{value:?}");
    }
}
