delete from lab.incoming;
insert into lab.incoming
select payment_id, paid_on, revenue + case when payment_id % 5 = 0 then 1 else 0 end
from backstage.payment
where paid_on >= '2015-06-28';
