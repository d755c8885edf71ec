-- A rebuild affects every member that the change log implies, so any other is obsolete. Key 0 is the unknown member.
delete from {dimension} as stored
where stored.{surrogate_key} <> 0
    and not exists (select from {affected_keys} as affected where affected.{natural_key} = stored.{natural_key});
