PRAGMA foreign_keys = ON;

CREATE TABLE people (handle TEXT PRIMARY KEY);
CREATE TABLE tickets (
    id INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    status TEXT NOT NULL,
    assignee TEXT REFERENCES people,
    -- Text, since SQLite's numbers with a fraction are floats.
    cost TEXT
);

INSERT INTO people VALUES ('support-1'), ('support-2'), ('billing-1'), ('platform-1');

WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 5000)
INSERT INTO tickets SELECT
    n,
    ('["Invoice page", "Login", "Search", "Printer", "Mobile app", "Report", "Upload"]' ->> (n % 7))
        || ' ' || ('["is slow", "shows an error", "times out", "loses changes"]' ->> (n % 4)),
    '["closed", "open", "waiting"]' ->> (n % 3),
    (SELECT handle FROM people WHERE rowid = n % 5),
    iif(n % 6, printf('%d.%02d', n * 37 % 500, n * 25 % 100), NULL)
FROM numbers;
