-- A film has many actors and can have many categories. Multiplying by the weight shares its figures among them,
-- so that every breakdown adds up. A film with none links to the unknown member.
create table dw.bridge_film_actor (
    film_key integer,
    actor_key integer,
    weight numeric(13, 12) not null,
    primary key (film_key, actor_key)
);
comment on table dw.bridge_film_actor is 'One row per film and actor in it.';
comment on column dw.bridge_film_actor.film_key is 'The film.';
comment on column dw.bridge_film_actor.actor_key is 'The actor; 0 for a film with none.';
comment on column dw.bridge_film_actor.weight is 'The actor''s share. A film''s weights sum to exactly 1.';
insert into dw.bridge_film_actor values (0, 0, 1);

create table dw.bridge_film_category (
    film_key integer,
    category_key integer,
    weight numeric(13, 12) not null,
    primary key (film_key, category_key)
);
comment on table dw.bridge_film_category is 'One row per film and category that it is in.';
comment on column dw.bridge_film_category.film_key is 'The film.';
comment on column dw.bridge_film_category.category_key is 'The category; 0 for a film with none.';
comment on column dw.bridge_film_category.weight is 'The category''s share. A film''s weights sum to exactly 1.';
insert into dw.bridge_film_category values (0, 0, 1);

-- Three shares of 0.333... would sum to less than 1. Rounding the running total gives one of them the remainder.
create function dw.equal_share(rank bigint, shares bigint) returns numeric
language sql immutable parallel safe
return round(rank::numeric / shares, 12) - round((rank - 1)::numeric / shares, 12);
comment on function dw.equal_share is 'One of several equal shares, rounded so that together they are exactly 1.';
