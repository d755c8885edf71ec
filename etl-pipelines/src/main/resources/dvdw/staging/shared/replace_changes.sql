-- Makes the affected members' derived changes equal to those in member_state. An outdated change loses its effective time.
-- A member without any current observation keeps its changes, because absence from a sheet deletes no member.
update {change_log} as staged
set etl_changed_at = null
where etl_changed_at is not null
    and etl_extract_id in (select extract_id from etl.extract where is_denormalized)
    and ({key}) in (select {key} from member_state where is_observation)
    and not exists (
        select
        from member_state as incoming
        where is_change and {same_key} and incoming.etl_changed_at = staged.etl_changed_at and {same_values}
    );

insert into {change_log} ({change_log_columns})
select {change_columns}
from member_state as staged
where is_change
    and not exists (
        select
        from {change_log} as incoming
        where {same_key}
            and incoming.etl_changed_at = staged.etl_changed_at
            and incoming.etl_extract_id in (select extract_id from etl.extract where is_denormalized)
    )
order by {key};

delete from {superseded} where ({key}) in (table changed_key);
