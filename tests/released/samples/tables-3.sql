BEGIN TRANSACTION;
CREATE TABLE links (
        secret TEXT PRIMARY KEY,
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        role TEXT NOT NULL,                  -- "host", "watch", or a seat's number
        remember INTEGER NOT NULL DEFAULT 1  -- the board's "remember for me"
    , devices TEXT NOT NULL DEFAULT '[]', given_up INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
INSERT INTO "links" VALUES('00000000000000000000000000000000',1,'0',1,'[]',0);
INSERT INTO "links" VALUES('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa',1,'host',0,'[]',0);
INSERT INTO "links" VALUES('bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb',1,'watch',1,'[]',0);
CREATE TABLE moves (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,             -- from 0
        player INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,0,'peek red a1 b1');
CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        start TEXT NOT NULL,                 -- a record of the game before its first move
        seats TEXT NOT NULL,                 -- JSON: a name and a bot, or null, for each
        shared INTEGER NOT NULL,             -- whether each person has their own screen
        assisted INTEGER NOT NULL DEFAULT 0,
        moves INTEGER NOT NULL,
        rewrites INTEGER NOT NULL DEFAULT 0, -- changes other than one more move, such as an undo
        over INTEGER NOT NULL,
        rematch INTEGER,                     -- the table at which the same people play again
        touched REAL NOT NULL                -- Unix time
    , page TEXT NOT NULL DEFAULT 'play', scores TEXT, played INTEGER NOT NULL DEFAULT 1, known TEXT NOT NULL DEFAULT '');
INSERT INTO "tables" VALUES(1,'reef','{"format": 1, "game": "reef", "options": {"players": 2, "cols": 2, "rows": 1, "trade_face_up": false, "wild_from_hand": false, "finale": true, "patience": 12}, "deal": ["1r", "2r", "3r", "1b", "2b", "3b", "1g", "2g"], "moves": []}','[["Ada", null], ["Coral", "greedy"]]',0,1,1,0,0,NULL,1.79821976617256712917e+09,'07-whole-game',NULL,1,'');
CREATE INDEX links_by_table ON links (table_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tables',1);
COMMIT;
PRAGMA user_version = 3;
