-- One row, which changes with every input of a report: a published batch, a threshold or a dismissal.
select
    (select coalesce(max(batch_id), 0) from etl.batch where status = 'published') as batch_id,
    (select string_agg(name || '=' || value, ',' order by name) from analytics.settings) as analytics_settings,
    (select count(*) from etl.error_dismissal) as dismissal_count
