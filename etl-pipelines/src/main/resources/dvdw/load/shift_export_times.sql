-- Export times from file names, and the event times that date the other exports, are local times too.
update etl.export
set export_time = (export_time at time zone {old_zone})::timestamptz,
    newest_event = (newest_event at time zone {old_zone})::timestamptz
