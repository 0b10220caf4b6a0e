<?php
// php seed.php DATABASE
$db = new SQLite3($argv[1]);
$db->enableExceptions(true);
$db->exec("
BEGIN;
CREATE TABLE authors (
    id INTEGER PRIMARY KEY, name VARCHAR(120) NOT NULL CHECK (name <> ''), country VARCHAR(60), born INTEGER,
    biography TEXT
);
CREATE TABLE books (
    id INTEGER PRIMARY KEY, title VARCHAR(200) NOT NULL, author_id INTEGER REFERENCES authors (id) ON DELETE SET NULL,
    genre VARCHAR(40), pages INTEGER, price REAL, summary TEXT
);
CREATE TABLE members (
    id INTEGER PRIMARY KEY, name VARCHAR(120) NOT NULL, email VARCHAR(120), phone VARCHAR(40), district VARCHAR(60),
    joined_on DATE
);
CREATE TABLE loans (
    id INTEGER PRIMARY KEY, reference VARCHAR(40) NOT NULL, book_id INTEGER REFERENCES books (id) ON DELETE SET NULL,
    member_id INTEGER REFERENCES members (id) ON DELETE SET NULL, due_on DATE, status VARCHAR(40), fine REAL
);
CREATE TABLE events (
    id INTEGER PRIMARY KEY, title VARCHAR(200) NOT NULL, room VARCHAR(60), held_on DATE, seats INTEGER, details TEXT
);
");

function fill($table, $count, $row)
{
    global $db;
    for ($n = 1; $n <= $count; $n++) {
        $cells = [$n, ...$row($n)];
        $insert = $db->prepare("INSERT INTO $table VALUES (?" . str_repeat(', ?', count($cells) - 1) . ')');
        foreach ($cells as $place => $cell) {
            $insert->bindValue($place + 1, $cell);
        }
        $insert->execute();
    }
}

function pick($choices, $n)
{
    $choices = explode(',', $choices);
    return $choices[$n % count($choices)];
}

function person($n)
{
    return pick('Nora,Idris,Chloé,Tomas,Wen,Amara,Felix,Ruth,Omar,Greta,Liam,Sana,Paulo', $n) . ' '
        . pick('Whitlock,Okafor,Brandt,Moreau,Lindqvist,Patel,Hughes,Novak,Reyes,Abbott,Tanaka,Doyle,Ferris,Yilmaz,Cole,Marsh,Quinn', $n);
}

function day($n)
{
    return gmdate('Y-m-d', gmmktime(0, 0, 0, 1, $n, 2024));
}

mt_srand(7);
fill('authors', 64, fn($n) => [
    person($n + 150), pick('Ireland,Nigeria,Canada,Japan,Chile,Sweden,India', $n), mt_rand(1920, 1995),
    'Worked as a ' . pick('teacher,nurse,reporter,translator,surveyor', $n) . ' before turning to books.',
]);
fill('books', 137, fn($n) => [
    'The ' . pick('Silent,Last,Winter,Hidden,Northern,Glass,Burning,Patient,Distant,Copper,Narrow', $n) . ' '
        . pick('Harbour,Orchard,Letter,Bridge,Island,Clock,Garden,Voyage,River,Archive,Tower,Meadow,Road', $n),
    mt_rand(1, 64), pick('Crime,History,Poetry,Travel,Science,Fiction', mt_rand()), mt_rand(48, 1200),
    mt_rand(450, 4200) / 100, 'About ' . pick('a lost map,two sisters,a long winter,a village school', $n) . '.',
]);
fill('members', 118, fn($n) => [
    person($n), "reader$n@example.com", sprintf('01632 960%03d', $n * 7),
    pick('Old Town,Riverside,Hillcrest,Eastgate,Millfield', mt_rand()), day(mt_rand(-900, 300)),
]);
fill('loans', 173, fn($n) => [
    'LN-' . (4000 + $n), mt_rand(1, 137), mt_rand(1, 118), day(mt_rand(300, 520)),
    pick('returned,out,returned,overdue,returned', $n), $n % 5 == 3 ? mt_rand(1, 60) / 4 : 0,
]);
fill('events', 56, fn($n) => [
    pick('Story hour,Book club,Poetry night,Local history,Chess,Writing class,Repair café', $n) . ', week ' . $n,
    pick('Reading room,Annex,Gallery', $n), day(366 + 7 * $n), mt_rand(6, 120), 'Free entry. Book at the desk.',
]);
$db->exec('COMMIT');
