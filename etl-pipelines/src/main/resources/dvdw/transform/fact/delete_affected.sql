-- An affected fact is replaced by its expected row, if it still has one.
delete from {fact} where {is_affected};
