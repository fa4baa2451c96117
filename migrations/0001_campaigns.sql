CREATE TABLE campaigns (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    home     TEXT NOT NULL,    -- 'server:<id>', 'direct:<id>' or 'terminal'
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL,
    token    INTEGER NOT NULL, -- random; names the campaign in buttons
    secret   TEXT NOT NULL,    -- random; seeds hooks and encounters
    gm_role  INTEGER,
    settings TEXT NOT NULL,
    clock    INTEGER NOT NULL, -- minutes from the start of day 0
    staging  TEXT,             -- set while an import is being written
    known_systems  INTEGER NOT NULL DEFAULT 0, -- kept by triggers
    hidden_systems INTEGER NOT NULL DEFAULT 0,
    UNIQUE (home, name_key)
) STRICT;

-- Servers that the bot has been a member of. One that added only its commands has no row, and is never purged.
CREATE TABLE servers (
    home    TEXT PRIMARY KEY,
    left_at INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE channels (
    home     TEXT NOT NULL,
    channel  INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (home, channel)
) STRICT, WITHOUT ROWID;
CREATE INDEX channels_by_campaign ON channels (campaign);

-- The only table that identifies a member. Everything else holds the random id.
CREATE TABLE members (
    seq      INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    user     INTEGER,
    name     TEXT NOT NULL,
    UNIQUE (campaign, id),
    UNIQUE (user, campaign)
) STRICT;

-- `doc` is the system. The other columns are copied from it, for lists that load no document.
CREATE TABLE systems (
    seq           INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign      INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id            INTEGER NOT NULL,
    known         INTEGER NOT NULL,
    name          TEXT NOT NULL,
    name_key      TEXT NOT NULL,
    rules         TEXT NOT NULL,
    rogue         INTEGER NOT NULL,
    sphere        INTEGER NOT NULL,
    salt          INTEGER NOT NULL,
    x             INTEGER NOT NULL,
    y             INTEGER NOT NULL,
    z             INTEGER NOT NULL,
    planets       INTEGER NOT NULL,
    known_planets INTEGER NOT NULL,
    author        INTEGER,
    stamp         INTEGER NOT NULL, -- random, and new with every change; says whether a cached copy is current
    version       INTEGER NOT NULL,
    doc           TEXT NOT NULL,
    UNIQUE (campaign, id)
) STRICT;
CREATE INDEX systems_by_name ON systems (campaign, name_key, x, y, known);
CREATE INDEX systems_by_site ON systems (campaign, x, y, known, z);
CREATE INDEX systems_by_age ON systems (campaign, known, seq);
-- A system is changed by deleting and inserting its row.
CREATE TRIGGER count_system AFTER INSERT ON systems BEGIN
    UPDATE campaigns SET known_systems = known_systems + new.known, hidden_systems = hidden_systems + 1 - new.known
    WHERE id = new.campaign;
END;
CREATE TRIGGER discount_system AFTER DELETE ON systems BEGIN
    UPDATE campaigns SET known_systems = known_systems - old.known, hidden_systems = hidden_systems - 1 + old.known
    WHERE id = old.campaign;
END;

-- Given names only: a designation is its system's name and a suffix, which the document resolves.
CREATE TABLE names (
    campaign INTEGER NOT NULL,
    key      TEXT NOT NULL,
    place    INTEGER NOT NULL,
    standing INTEGER NOT NULL, -- 0 a present name, 1 a former one, 2 the later words of a present one
    known    INTEGER NOT NULL,
    system   INTEGER NOT NULL REFERENCES systems ON DELETE CASCADE,
    title    TEXT NOT NULL,
    designation TEXT NOT NULL,
    hidden   INTEGER NOT NULL, -- of the place; `known` is of the name
    PRIMARY KEY (campaign, key, place, standing, known)
) STRICT, WITHOUT ROWID;
CREATE INDEX names_by_system ON names (system);

-- Notes, log entries, ships, routes and encounters.
CREATE TABLE records (
    seq      INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    known    INTEGER NOT NULL,
    author   INTEGER,
    doc      TEXT NOT NULL,
    UNIQUE (campaign, id)
) STRICT;
CREATE INDEX records_by_kind ON records (campaign, kind, seq, known);

-- What each record points at: places, and for a log entry its ship.
CREATE TABLE mentions (
    campaign INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    target   INTEGER NOT NULL,
    record   INTEGER NOT NULL REFERENCES records ON DELETE CASCADE,
    PRIMARY KEY (campaign, kind, target, record)
) STRICT, WITHOUT ROWID;
CREATE INDEX mentions_by_record ON mentions (record);

-- Each word is prefixed with its campaign and audience, so a search reads nobody else's entries.
-- A record's row has its seq as rowid; a system's rows take 4,096 rowids from 2^60 + seq × 4,096.
CREATE VIRTUAL TABLE search USING fts5 (
    words, place UNINDEXED, title UNINDEXED, detail UNINDEXED, shared UNINDEXED,
    content = '', contentless_delete = 1, contentless_unindexed = 1, detail = none, tokenize = 'ascii'
);
CREATE TRIGGER unlist_system AFTER DELETE ON systems BEGIN
    DELETE FROM search WHERE rowid BETWEEN (1 << 60) + (old.seq << 12) AND (1 << 60) + (old.seq << 12) + 4095;
END;
CREATE TRIGGER unlist_record AFTER DELETE ON records BEGIN
    DELETE FROM search WHERE rowid = old.seq;
END;

-- What /undo can take back.
CREATE TABLE changes (
    seq      INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    author   INTEGER NOT NULL,
    time     INTEGER NOT NULL,
    secret   INTEGER NOT NULL, -- players could see no difference
    quiet    INTEGER NOT NULL, -- its summary is not for players
    summary  TEXT NOT NULL,
    steps    TEXT NOT NULL
) STRICT;
CREATE INDEX changes_by_author ON changes (campaign, author, seq);
CREATE INDEX changes_by_time ON changes (campaign, time, seq);

-- What each change wrote or relied on.
CREATE TABLE touches (
    change INTEGER NOT NULL REFERENCES changes ON DELETE CASCADE,
    target INTEGER NOT NULL,
    facet  INTEGER NOT NULL,
    writes INTEGER NOT NULL,
    campaign INTEGER NOT NULL,
    PRIMARY KEY (change, target, facet, writes)
) STRICT, WITHOUT ROWID;
CREATE INDEX touches_by_target ON touches (campaign, target, facet, change);
