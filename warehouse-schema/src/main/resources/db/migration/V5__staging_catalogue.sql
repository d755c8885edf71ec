-- Films and what describes them. One row per change that a source reported.
create table staging.language (
    language_id bigint not null,
    name text,
    like etl.staging_template including all
);
comment on table staging.language is 'Changes of languages.';
comment on column staging.language.language_id is 'The source''s key.';
comment on column staging.language.name is 'Its name.';
call staging.make_log('language', 'language_id');

create table staging.category (
    category_id bigint not null,
    parent_category_id bigint,
    name text,
    like etl.staging_template including all
);
comment on table staging.category is 'Changes of film categories.';
comment on column staging.category.category_id is 'The source''s key.';
comment on column staging.category.parent_category_id is 'The category above it.';
comment on column staging.category.name is 'Its name.';
call staging.make_log('category', 'category_id');

create table staging.actor (
    actor_id bigint not null,
    first_name text,
    last_name text,
    like etl.staging_template including all
);
comment on table staging.actor is 'Changes of actors.';
comment on column staging.actor.actor_id is 'The source''s key.';
comment on column staging.actor.first_name is 'Given name.';
comment on column staging.actor.last_name is 'Family name.';
call staging.make_log('actor', 'actor_id');

create table staging.film (
    film_id bigint not null,
    language_id bigint,
    release_year integer,
    rental_duration integer,
    length integer,
    rental_rate numeric(14, 2),
    replacement_cost numeric(14, 2),
    title text,
    rating text,
    like etl.staging_template including all
);
comment on table staging.film is 'Changes of films.';
comment on column staging.film.film_id is 'The source''s key.';
comment on column staging.film.language_id is 'Its language.';
comment on column staging.film.release_year is 'The year of release.';
comment on column staging.film.rental_duration is 'Days allowed before a rental is late.';
comment on column staging.film.length is 'Minutes.';
comment on column staging.film.rental_rate is 'The list price of a rental.';
comment on column staging.film.replacement_cost is 'What a lost disc costs.';
comment on column staging.film.title is 'Its title.';
comment on column staging.film.rating is 'The age rating.';
call staging.make_log('film', 'film_id');

create table staging.film_actor (
    film_id bigint not null,
    actor_id bigint not null,
    like etl.staging_template including all
);
comment on table staging.film_actor is 'Changes of who plays in which film.';
comment on column staging.film_actor.film_id is 'The film.';
comment on column staging.film_actor.actor_id is 'The actor.';
call staging.make_log('film_actor', 'film_id, actor_id');

create table staging.film_category (
    film_id bigint not null,
    category_id bigint not null,
    like etl.staging_template including all
);
comment on table staging.film_category is 'Changes of which film is in which category.';
comment on column staging.film_category.film_id is 'The film.';
comment on column staging.film_category.category_id is 'The category.';
call staging.make_log('film_category', 'film_id, category_id');
