<?php
// A plant nursery's database, and its accounts.

$db = new PDO('mysql:host=localhost;charset=utf8mb4');
$db->exec('CREATE DATABASE nursery CHARACTER SET utf8mb4');
$db->exec('USE nursery');
$tables = [
    'customers' => 'name VARCHAR(80) NOT NULL, email VARCHAR(120), phone VARCHAR(40), town VARCHAR(60), notes TEXT',
    'plants' => "name VARCHAR(80) NOT NULL, kind ENUM('herb', 'shrub', 'tree') NOT NULL DEFAULT 'herb', price DECIMAL(8, 2),
        stock INT, description TEXT",
    'orders' => "reference VARCHAR(40) NOT NULL, customer VARCHAR(80), ordered DATE, quantity INT,
        status ENUM('open', 'packed', 'sent') NOT NULL DEFAULT 'open'",
    'suppliers' => 'name VARCHAR(80) NOT NULL, contact VARCHAR(80), town VARCHAR(60)',
];
foreach ($tables as $table => $columns) {
    $db->exec("CREATE TABLE $table (id INT AUTO_INCREMENT PRIMARY KEY, $columns)");
}

function add(string $table, ...$values): void
{
    global $db;
    $db->prepare("INSERT INTO $table VALUES (NULL" . str_repeat(', ?', count($values)) . ')')->execute($values);
}

$first = ['Maya', 'Colin', 'Ruth', 'Adam', 'Tessa', 'Hugo', 'Irene', 'Felix', 'Nora'];
$last = ['Okafor', 'Brandt', 'Silva', 'Lindgren', 'Walsh', 'Dubois', 'Kowalski', 'Haddad'];
$towns = ['Ludlow', 'Bath', 'Truro', 'Kendal', 'Ely'];
$colours = ['Silver', 'Dwarf', 'Golden', 'Wild', 'Creeping', 'Alpine', 'Purple'];
$plants = ['thyme', 'hazel', 'birch', 'sage', 'holly', 'maple', 'mint', 'broom', 'willow'];
for ($n = 0; $n < 63; $n++) {
    [$given, $family, $town] = [$first[$n % 9], $last[$n % 8], $towns[$n % 5]];
    $email = strtolower("$given.$family@example.com");
    add('customers', "$given $family", $email, '01632 960' . (100 + $n * 7), $town, "Collects at the $town market.");
    $name = $colours[$n % 7] . ' ' . $plants[$n % 9];
    add('plants', $name, ['herb', 'shrub', 'tree'][$n % 3], 3.5 + $n * 13 % 41, $n * 37 % 140, "$name, grown in $town.");
    $day = date('Y-m-d', strtotime('2025-01-06 +' . $n * 11 % 200 . ' days'));
    add('orders', 'ORD-' . (1001 + $n), "$given $family", $day, 1 + $n * 5 % 23, ['open', 'packed', 'sent'][$n % 3]);
    if ($n < 36) {
        add('suppliers', "$family " . ['Seeds', 'Pots', 'Compost', 'Bulbs', 'Tools'][$n % 5], "$given $family", $town);
    }
}

// This turns the accounts on.
$db->exec('FLUSH PRIVILEGES');
$db->exec("GRANT ALL ON nursery.* TO swarm@localhost IDENTIFIED BY 'swarm-pass-1'");
$db->exec("GRANT ALL ON nursery.* TO other@localhost IDENTIFIED BY 'swarm-pass-2'");
$db->exec("GRANT SELECT ON *.* TO dump@localhost IDENTIFIED BY 'dump'");
