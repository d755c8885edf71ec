create view backstage.payment as select payment_id, paid_at::date as paid_on, revenue from dw.fact_payment;

create table lab.fact_payment as select * from backstage.payment where paid_on between '2015-06-01' and '2015-06-27';
create table lab.daily_revenue as select paid_on, sum(revenue) as revenue from lab.fact_payment group by paid_on;

-- A POS terminal with a wrong clock dated the first payment a year ahead.
create table lab.incoming as select * from backstage.payment where paid_on between '2015-06-28' and '2015-06-29';
update lab.incoming set paid_on = paid_on + 366 where payment_id = (select min(payment_id) from lab.incoming);

grant insert, update, delete, truncate on lab.fact_payment, lab.daily_revenue to student;
