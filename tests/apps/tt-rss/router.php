<?php
// Serves /__dump, and leaves the rest to PHP's own server.

if (parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH) !== '/__dump') {
    return false;
}

$db = new PDO('mysql:host=localhost;dbname=ttrss;charset=utf8');
$tables = [];
foreach ($db->query('SHOW TABLES')->fetchAll(PDO::FETCH_COLUMN) as $table) {
    $rows = [];
    foreach ($db->query("SELECT * FROM $table", PDO::FETCH_ASSOC) as $row) {
        // Signing in or reading sets these.
        unset($row['last_login'], $row['last_viewed'], $row['last_read'], $row['tag_cache'], $row['label_cache']);
        $id = $row['id'] ?? $row['int_id'] ?? implode('-', $row);
        $rows[$id] = ['id' => $id] + $row;
    }
    $tables[substr($table, strlen('ttrss_'))] = array_values($rows);
}
header('Content-Type: application/json');
echo json_encode($tables, JSON_INVALID_UTF8_SUBSTITUTE);
