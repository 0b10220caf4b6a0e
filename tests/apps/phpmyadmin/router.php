<?php
// Serves /__dump, and leaves the rest to PHP's own server.

if (parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH) !== '/__dump') {
    return false;
}

$db = new PDO('mysql:host=localhost;charset=utf8mb4', 'dump', 'dump');
$tables = ['account' => $db->query('SELECT User AS id, Priv FROM mysql.global_priv')->fetchAll(PDO::FETCH_ASSOC)];
$names = "SELECT table_name FROM information_schema.tables WHERE table_schema = 'nursery' AND table_type = 'BASE TABLE'";
foreach ($db->query($names)->fetchAll(PDO::FETCH_COLUMN) as $name) {
    $table = 'nursery.`' . str_replace('`', '``', $name) . '`';
    $key = $db->query("SHOW KEYS FROM $table WHERE Key_name = 'PRIMARY'")->fetchAll(PDO::FETCH_COLUMN, 4);
    $rows = [];
    foreach ($db->query("SELECT * FROM $table", PDO::FETCH_ASSOC) as $row) {
        $id = implode('-', $key ? array_intersect_key($row, array_flip($key)) : $row);
        $rows[$id] = ['id' => $id] + $row;
    }
    $tables[$name] = array_values($rows);
}
header('Content-Type: application/json');
echo json_encode($tables, JSON_INVALID_UTF8_SUBSTITUTE);
