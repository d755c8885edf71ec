delete from lab.incoming;
insert into lab.incoming select customer_id, city, tier, changed_at from backstage.export where night = 2;
