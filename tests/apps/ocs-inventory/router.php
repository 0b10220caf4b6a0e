<?php
// Serves /__dump, and leaves the rest to PHP's own server.

if (parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH) !== '/__dump') {
    return false;
}

$db = new PDO('mysql:host=localhost;dbname=ocsweb;charset=utf8');
$tables = [];
foreach ($db->query('SHOW TABLES')->fetchAll(PDO::FETCH_COLUMN) as $table) {
    $key = $db->query("SHOW KEYS FROM `$table` WHERE Key_name = 'PRIMARY'")->fetchAll(PDO::FETCH_COLUMN, 4);
    $rows = [];
    foreach ($db->query("SELECT * FROM `$table`", PDO::FETCH_ASSOC) as $row) {
        $id = implode('-', $key ? array_intersect_key($row, array_flip($key)) : $row);
        $rows[$id] = ['id' => $id] + $row;
    }
    $tables[$table] = array_values($rows);
}
header('Content-Type: application/json');
echo json_encode($tables, JSON_INVALID_UTF8_SUBSTITUTE);
