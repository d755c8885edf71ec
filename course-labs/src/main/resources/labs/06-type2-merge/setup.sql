call backstage.copy_dim_customer();

-- Of the sixty most active customers, some move, some gain or lose a tier, and some move back on the second night.
create view backstage.export as
select
    night,
    customer_id,
    case when place % 5 = 0 and (night = 1 or place % 10 = 0) then 'Eastbury' else version.city end as city,
    case when place % 7 = night then 'diamond' when place % 11 = 0 then null else version.tier end as tier,
    timestamptz '2015-06-30 22:00+00' + night * interval '1 day' as changed_at
from backstage.customer
inner join backstage.dim_customer as version using (customer_id)
cross join generate_series(1, 2) as night
where version.is_current and place <= 60;

create table lab.incoming as select customer_id, city, tier, changed_at from backstage.export where night = 1;
delete from lab.dim_customer where customer_id in (select customer_id from backstage.customer where place in (50, 51));

grant insert, update on lab.dim_customer to student;
