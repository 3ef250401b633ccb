-- The worker's database user, who can read and nothing else.
-- Put in your own password, database name and the host from which the worker connects.
CREATE USER IF NOT EXISTS 'affinitas'@'localhost' IDENTIFIED BY 'change-me';
ALTER USER 'affinitas'@'localhost' IDENTIFIED BY 'change-me';
GRANT SELECT ON `wordpress`.* TO 'affinitas'@'localhost';
