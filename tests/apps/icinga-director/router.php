<?php
// Serves /__dump, and leaves the rest to Icinga Web.

if (parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH) !== '/__dump') {
    $_SERVER['SCRIPT_FILENAME'] = getenv('SITE') . '/public/index.php';
    return require getenv('SITE') . '/library/Icinga/Application/webrouter.php';
}

$db = new PDO('mysql:host=localhost;dbname=director;charset=utf8');
$tables = [];
foreach ($db->query('SHOW TABLES')->fetchAll(PDO::FETCH_COLUMN) as $table) {
    $key = $db->query("SHOW KEYS FROM `$table` WHERE Key_name = 'PRIMARY'")->fetchAll(PDO::FETCH_COLUMN, 4);
    $rows = [];
    foreach ($db->query("SELECT * FROM `$table`", PDO::FETCH_ASSOC) as $row) {
        $row = array_map(fn ($cell) => mb_check_encoding("$cell") ? $cell : bin2hex($cell), $row);
        $id = implode('-', $key ? array_intersect_key($row, array_flip($key)) : $row);
        $rows[$id] = ['id' => $id] + $row;
    }
    $tables[$table] = array_values($rows);
}
header('Content-Type: application/json');
echo json_encode($tables);
