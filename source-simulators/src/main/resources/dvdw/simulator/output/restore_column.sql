-- Undoes the renamed-column fault, if the last step injected it.
do $$
begin
    if exists (select from pg_attribute where attrelid = to_regclass('payment') and attname = 'amount_paid') then
        alter table payment rename amount_paid to amount;
    end if;
end
$$
