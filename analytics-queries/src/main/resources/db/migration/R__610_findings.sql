-- Quality findings on the published data, for roles without access to the etl schema.
-- Raw text and a check's sample rows are omitted, because they can contain personal data.
create or replace view analytics.open_rejects as
select table_name, kind::text, count(*) as row_count
from etl.open_error
where is_published
group by table_name, open_error.kind
order by open_error.kind, table_name;
comment on view analytics.open_rejects is 'One row per source table and kind of reject, over all published batches, until the rejects are corrected or dismissed.';
comment on column analytics.open_rejects.table_name is 'The source table.';
comment on column analytics.open_rejects.kind is 'rejected, value_dropped or conflict, as in etl.error_log.';
comment on column analytics.open_rejects.row_count is 'The number of rows; for value_dropped, of values.';

create or replace view analytics.findings as
select check_name, outcome, offending_rows, message
from etl.quality_result
where batch_id = (select max(batch_id) from etl.batch where status = 'published' and kind = 'load')
    and outcome <> 'passed'
    -- These count one batch's rejects, which the open rejects below include.
    and check_name not in ('required_values', 'unique_keys')
union all
select check_name, 'warned', row_count, format(message, table_name)
from analytics.open_rejects
inner join (
    values
        ('rejected', 'rejected_rows', 'Rows of %s could not be read, and are in no figure.'),
        ('value_dropped', 'dropped_values', 'Values of %s could not be read, and their rows count without them.'),
        ('conflict', 'conflicting_rows', 'Rows of %s have the key of another row, and are in no figure.')
) as description (kind, check_name, message) using (kind)
order by outcome, offending_rows desc, check_name, message;
comment on view analytics.findings is 'One row per finding of the latest published load, and per table and kind of the open rejects of all published loads.';
comment on column analytics.findings.check_name is 'The check that found it; for open rejects, rejected_rows, dropped_values or conflicting_rows.';
comment on column analytics.findings.outcome is 'warned, or accepted if the user accepted a blocking finding.';
comment on column analytics.findings.offending_rows is 'The number of affected rows.';
comment on column analytics.findings.message is 'The description of the finding.';
