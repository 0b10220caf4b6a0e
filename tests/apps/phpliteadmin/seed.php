<?php
// php seed.php DATABASE
$db = new PDO("sqlite:$argv[1]");
$db->exec('PRAGMA foreign_keys = ON');
$db->beginTransaction();
$db->exec('
CREATE TABLE suppliers (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT, lead_days INTEGER NOT NULL, contract_ends DATE, notes TEXT
);
CREATE TABLE products (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, category TEXT NOT NULL, price REAL NOT NULL, stock INTEGER NOT NULL,
    supplier_id INTEGER REFERENCES suppliers (id), description TEXT
);
CREATE TABLE customers (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, email TEXT NOT NULL, city TEXT, phone TEXT, joined_on DATE,
    loyalty_points INTEGER
);
CREATE TABLE orders (
    id INTEGER PRIMARY KEY, reference TEXT NOT NULL, customer_id INTEGER REFERENCES customers (id),
    ordered_on DATE NOT NULL, status TEXT NOT NULL, total REAL NOT NULL, shipped_on DATE
);
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY, product_id INTEGER REFERENCES products (id), author TEXT NOT NULL, stars INTEGER NOT NULL,
    comment TEXT, written_on DATE
);
');

function add($table, ...$cells)
{
    global $db;
    $db->prepare("INSERT INTO $table VALUES (NULL" . str_repeat(', ?', count($cells)) . ')')->execute($cells);
}

function day($offset)
{
    return gmdate('Y-m-d', gmmktime(0, 0, 0, 1, 1 + $offset, 2024));
}

function pick($choices)
{
    return $choices[mt_rand(0, count($choices) - 1)];
}

// The same rows on every start.
mt_srand(7);

$firms = ['Wren Lane', 'Alder Bank', 'Tansy Hill', 'Kestrel', 'Fallow Field', 'Mossgate', 'Brook End', 'Quince Yard'];
foreach ($firms as $i => $firm) {
    $email = 'sales@' . strtolower(strtr($firm, ' ', '-')) . '.example.com';
    $notes = $i % 3 ? null : 'Delivers on ' . pick(['Mondays', 'Wednesdays', 'Fridays']);
    add('suppliers', "$firm Nursery", $email, mt_rand(2, 21), $i == 5 ? null : day(mt_rand(700, 1400)), $notes);
}

$plants = [
    'Herbs' => ['Thyme', 'Basil', 'Sage', 'Chives', 'Rosemary', 'Dill'],
    'Shrubs' => ['Lilac', 'Box', 'Hydrangea', 'Viburnum', 'Dogwood', 'Holly'],
    'Fruit' => ['Plum', 'Gooseberry', 'Fig', 'Redcurrant', 'Apple', 'Medlar'],
    'Climbers' => ['Jasmine', 'Clematis', 'Wisteria', 'Honeysuckle', 'Ivy'],
];
foreach (['plug' => 2, 'small pot' => 6, 'large pot' => 18, 'tub' => 60] as $size => $from) {
    foreach ($plants as $category => $names) {
        foreach ($names as $name) {
            $price = mt_rand($from, 2 * $from) + pick([0.25, 0.49, 0.75, 0.95]);
            $description = pick([null, 'Likes full sun', 'Grows in part shade', 'Shelter from frost']);
            add('products', "$name, $size", $category, $price, mt_rand(0, 240), mt_rand(1, 8), $description);
        }
    }
}

$given = ['Nora', 'Idris', 'Pia', 'Tomas', 'Wanda', 'Kofi', 'Lena', 'Arun', 'Bea', 'Oskar', 'Mei'];
$family = ['Hale', 'Novak', 'Adeyemi', 'Sato', 'Quinn', 'Ferreira', 'Berg'];
$cities = ['Leeds', 'Bath', 'Norwich', 'Truro', 'Durham', 'Cardiff', null];
for ($i = 0; $i < 77; $i++) {
    $name = $given[$i % 11] . ' ' . $family[$i % 7];
    $email = strtolower(strtr($name, ' ', '.')) . '@example.org';
    $phone = $i % 4 == 3 ? null : sprintf('07700 900%03d', mt_rand(0, 999));
    add('customers', $name, $email, pick($cities), $phone, day(-mt_rand(1, 900)), mt_rand(5, 1500));
}

for ($i = 0; $i < 130; $i++) {
    $placed = 3 * $i + mt_rand(0, 2);
    $status = pick(['delivered', 'delivered', 'shipped', 'paid', 'cancelled']);
    $shipped = in_array($status, ['delivered', 'shipped']) ? day($placed + mt_rand(1, 5)) : null;
    $total = mt_rand(400, pick([2000, 9000, 40000])) / 100;
    add('orders', 'GS-' . (4100 + $i), mt_rand(1, 70), day($placed), $status, $total, $shipped);
}

$comments = [1 => 'Arrived wilted', 'Smaller than pictured', 'Slow to settle in', 'Well packed', 'Thriving a year on'];
for ($i = 0; $i < 44; $i++) {
    $stars = mt_rand(1, 5);
    add('reviews', mt_rand(1, 80), pick($given), $stars, $i % 5 ? $comments[$stars] : null, day(mt_rand(20, 420)));
}
$db->commit();
