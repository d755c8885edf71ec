-- The conversion to local time is slow, so it is skipped for a row without UTC offsets.
select
    case
        when etl_utc_offsets is null then {event_time}
        else staging.local_time({event_time}, etl_utc_offsets[{offset_index}], {is_timezone_set})::timestamptz
    end
from {source_table}
where {is_in_batch_range}
