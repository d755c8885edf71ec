create table lab.source_rental as
select rental_id, returned_at, coalesce(returned_at, rented_at) as last_update from backstage.rental;

-- The warehouse as of one day before the end of the data.
create table lab.loaded_rental as
select
    rental_id,
    case when returned_at < '2015-06-30' then returned_at end as returned_at,
    case when returned_at < '2015-06-30' then returned_at else rented_at end as last_update
from backstage.rental
where rented_at < '2015-06-30';

create table lab.watermark as select max(last_update) as newest_stamp from lab.loaded_rental;

-- Each fault is injected into three returned rentals, sampled by a hash.
create table backstage.fault as
select rental_id, (array['tie', 'long transaction', 'stale timestamp', 'deleted'])[sample_rank % 4 + 1] as kind
from (
    select rental_id, row_number() over (order by md5(rental_id || ' ' || last_update)) as sample_rank
    from lab.loaded_rental
    where returned_at is not null and last_update < (table lab.watermark)
) as shuffled
where sample_rank <= 12;

update lab.source_rental set last_update = (table lab.watermark)
where rental_id in (select rental_id from backstage.fault where kind = 'tie');
delete from lab.loaded_rental
where rental_id in (select rental_id from backstage.fault where kind in ('tie', 'long transaction'));
update lab.loaded_rental set returned_at = null
where rental_id in (select rental_id from backstage.fault where kind = 'stale timestamp');
delete from lab.source_rental
where rental_id in (select rental_id from backstage.fault where kind = 'deleted');
