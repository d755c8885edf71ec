call backstage.copy_dim_customer();
create table lab.fact_rental as table backstage.fact_rental;
