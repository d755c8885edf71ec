grant select on dw.fact_rental, dw.fact_payment, dw.dim_store, dw.dim_date to student;
