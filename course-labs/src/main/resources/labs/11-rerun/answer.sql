create temporary table affected_day as
select paid_on from lab.incoming
union
select paid_on from lab.fact_payment where payment_id in (select payment_id from lab.incoming);

delete from lab.fact_payment where payment_id in (select payment_id from lab.incoming);
insert into lab.fact_payment select * from lab.incoming;

delete from lab.daily_revenue where paid_on in (table affected_day);
insert into lab.daily_revenue
select paid_on, sum(revenue) from lab.fact_payment where paid_on in (table affected_day) group by paid_on;
