-- One row with the counts of the classified rows by flag.
select
    count(*) filter (where is_appended) as appended_count,
    coalesce(sum({amount}) filter (where is_appended and etl_state = 'present'), 0) as appended_amount,
    count(*) filter (where is_appended and is_last and etl_state = 'deleted' and baseline_state <> 'deleted') as deleted_count,
    count(*) filter (where is_appended and is_last and not is_current_state) as late_count,
    count(*) filter (where is_new and is_skipped) as skipped_count,
    count(*) filter (where is_appended and precedes_deletion) as precedes_deletion_count,
    count(*) filter (where is_conflict_loser) as conflict_loser_count,
    count(*) filter (where is_appended and may_collide) as collision_candidate_count,
    count(*) filter (where is_appended and is_current_state and corrects_update_time) as corrects_update_time_count,
    count(*) filter (where is_appended and is_last and not is_current_state and may_lack_offset) as missing_offset_count,
    count(*) filter (where is_appended and may_be_stale) as stale_count,
    count(*) filter (where is_appended and not (is_current_state and is_last)) as history_count
from classified_row
