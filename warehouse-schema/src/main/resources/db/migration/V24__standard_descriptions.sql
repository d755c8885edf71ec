-- Descriptions in the standard terms. A released migration cannot be edited, because Flyway verifies its checksum.
comment on schema staging is 'One append-only change log per source table, and the views that cleanse it.';
comment on schema etl is 'Load metadata: batches, steps, watermarks, the error log and check results.';
comment on column etl.step_run.rows_rejected is 'Rows that it rejected.';
comment on column etl.extract.extract_id is 'Increases in read order; among equal update timestamps the later extract wins.';
comment on column etl.table_load.rows_rejected is 'Of those, rows rejected to the error log.';
comment on column etl.table_load.rows_deleted is 'Rows deleted in the source, and so in the warehouse.';
comment on column etl.table_load.rows_retained is 'Rows deleted in the source, but retained in the warehouse.';
comment on column etl.table_load.amount_unchanged is 'The part of that total in unchanged rows.';
comment on column etl.watermark.newest_stamp is 'The maximum valid last_update read so far.';
comment on column etl.watermark.newest_event is 'The maximum valid event time read so far.';
comment on table etl.range_checksum is 'The row count and checksum of each range of 1,024 keys of a source database, as last read.';
comment on column etl.error_log.kind is 'rejected: the row was not loaded. value_dropped: it was loaded without one value. conflict: a later row with the same key and last_update replaced it.';
comment on function etl.trusted is 'The timestamp, or null if it is more than a day after the load''s clock.';
comment on column etl.staging_template.last_update is 'The source''s update timestamp, as sent.';
comment on column etl.staging_template.etl_state is 'present: the source sent it. deleted: deleted in the source. retained: deleted in the source, but kept in the warehouse.';
comment on function staging.just_after is 'The effective time of an undated change: just after the latest known time or, with none, the load''s clock.';
comment on column staging.city.country_id is 'Its country.';
comment on column staging.address.city_id is 'Its city.';
comment on column staging.film.replacement_cost is 'The charge for a lost copy.';
comment on table staging.inventory is 'Changes of copies.';
comment on column staging.rental.inventory_id is 'The copy.';
comment on view staging.clean_inventory is 'Each state of each copy, cleansed.';
comment on view staging.clean_rental is 'The latest state of each rental that is not deleted.';
comment on view staging.clean_payment is 'The latest state of each payment that is not deleted. One with no type is rent.';
comment on column etl.type1_template.is_deleted is 'The member was deleted in its source.';
comment on table dw.dim_copy is 'One row per version of a copy.';
comment on column dw.dim_copy.acquired_at is 'Type 1. When it was bought, if the source has that.';
comment on table dw.dim_category is 'One row per film category, with its path in the hierarchy. A short path repeats its last name.';
comment on column dw.dim_film.replacement_cost is 'The charge for a lost copy.';
comment on column dw.bridge_film_actor.weight is 'The allocation weight. A film''s weights sum to exactly 1.';
comment on column dw.bridge_film_category.weight is 'The allocation weight. A film''s weights sum to exactly 1.';
comment on function dw.equal_share is 'One of several equal allocation weights, rounded so that they sum to exactly 1.';
comment on table dw.fact_rental is 'One row per rental: an accumulating snapshot fact, completed when the copy is returned.';
comment on column dw.fact_rental.rented_at is 'When the copy was rented.';
comment on column dw.fact_rental.customer_key is 'The customer''s version at rented_at.';
comment on column dw.fact_rental.store_key is 'The copy''s store at rented_at; 0 while the copy is an inferred member.';
comment on column dw.fact_rental.film_key is 'The copy''s film; 0 while the copy is an inferred member.';
comment on column dw.fact_rental.film_rate_key is 'The film''s list price at rented_at; 0 while the copy is an inferred member.';
comment on column dw.fact_rental.copy_key is 'The copy''s version at rented_at.';
comment on table etl.quality_result is 'One row per check that ran on a batch, published or not. A check is skipped if the batch affected none of its tables.';
comment on column etl.job_step.position is 'Its index in the file, from 0.';
comment on view etl.job_run_status is 'One row per run of a job, with its status.';

-- "like ... including all" copied the templates' comments.
do $$
declare
    copied record;
begin
    for copied in
        select copy.attrelid::regclass as relation, copy.attname, col_description(template.attrelid, template.attnum) as description
        from pg_attribute as template
        inner join pg_attribute as copy using (attname)
        where template.attrelid in ('etl.staging_template'::regclass, 'etl.type1_template'::regclass)
            and col_description(copy.attrelid, copy.attnum) in (
                'The source''s stamp, as sent.',
                'present: the source sent it. deleted: it is gone from the source. retained: it is gone, but still stands.',
                'The member is gone from its source.'
            )
    loop
        execute format('comment on column %s.%I is %L', copied.relation, copied.attname, copied.description);
    end loop;
end;
$$;
