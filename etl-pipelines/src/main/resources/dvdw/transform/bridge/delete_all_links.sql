-- A rebuild also removes the links of owners that no longer exist. Key 0 is the unknown member.
delete from {bridge} where {owner_key} <> 0;
