-- One copy is transferred on the 15th of June.
create table backstage.transferred_copy as
select * from dw.dim_copy
where version = 1 and is_current and copy_key <> 0 and acquired_at < '2015-06-01'
order by (select count(*) from dw.fact_rental where copy_key = dim_copy.copy_key and rented_at >= '2015-06-15'), copy_key
limit 1;

update dw.dim_copy set expiry_date = '2015-06-15', is_current = false
where copy_key = (select copy_key from backstage.transferred_copy);
insert into dw.dim_copy (inventory_id, film_id, store_id, acquired_at, status, effective_date, version)
select inventory_id, film_id, store_id % 2 + 1, acquired_at, status, '2015-06-15', 2 from backstage.transferred_copy;

-- A third store has opened with two copies of June's most rented film. One is damaged, and nobody has rented either.
insert into dw.dim_copy (inventory_id, film_id, store_id, acquired_at, status, effective_date, expiry_date, version, is_current)
select
    inventory_id, top_film.film_id, 3, '2015-05-20', status, valid_from, valid_to, version, valid_to = dw.end_of_time()
from (
    select film_id from dw.fact_rental inner join dw.dim_film using (film_key)
    where rented_at >= '2015-06-01'
    group by film_id order by count(*) desc, film_id limit 1
) as top_film
cross join (
    values
    (900001, 'available', dw.beginning_of_time(), dw.end_of_time(), 1),
    (900002, 'available', dw.beginning_of_time(), '2015-06-10', 1),
    (900002, 'damaged', '2015-06-10', dw.end_of_time(), 2)
) as added (inventory_id, status, valid_from, valid_to, version);

grant select on dw.fact_rental, dw.dim_copy, dw.dim_film, dw.dim_store to student;
