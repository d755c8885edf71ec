-- Stores the manifest, which also marks the database as the simulator's. The driver sends these as one transaction.
create schema if not exists simulator;
create table if not exists simulator.journal (content text not null);
delete from simulator.journal;
insert into simulator.journal values (?);
