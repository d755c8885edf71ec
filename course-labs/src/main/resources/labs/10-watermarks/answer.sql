select
    rental_id,
    case
        when source.rental_id is null then 'deleted'
        when source.last_update = watermark.newest_stamp then 'tie'
        else 'old stamp'
    end as reason
from lab.source_rental as source
full join lab.loaded_rental as loaded using (rental_id)
cross join lab.watermark
where (source.last_update > watermark.newest_stamp) is not true
    and (
        source.rental_id is null
        or loaded.rental_id is null
        or source.returned_at is distinct from loaded.returned_at
    )
