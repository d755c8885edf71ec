-- One row per affected owner (a film) and linked member (an actor, a category), with equal weights that sum to 1.
-- An owner with no links gets one to the unknown member, so that a breakdown still includes its measures.
insert into {bridge} ({owner_key}, {member_key}, weight)
select
    owner.{owner_key},
    coalesce(member.{member_key}, 0),
    dw.equal_share(
        row_number() over (partition by owner.{owner_key} order by member.{member_id}),
        count(*) over (partition by owner.{owner_key})
    )
from {affected_keys} as owner
left join {links} as link using ({owner_id})
left join {members} as member on member.{member_id} = link.{member_id};
