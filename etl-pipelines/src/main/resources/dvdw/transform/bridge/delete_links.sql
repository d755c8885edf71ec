-- One changed link changes the weight of all links of its owner.
delete from {bridge} where {owner_key} in (select {owner_key} from {affected_keys});
