-- Upserts a batch of rows into their table.
insert into {table}
select * from incoming
on conflict on constraint {table}_pkey do update set {assignments};

drop table incoming;
