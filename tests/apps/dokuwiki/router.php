<?php
// Serves /__dump, and leaves the rest to PHP's own server.

if (parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH) !== '/__dump') {
    return false;
}

function files($folder, $read)
{
    $rows = [];
    foreach (new RecursiveIteratorIterator(new RecursiveDirectoryIterator($folder, FilesystemIterator::SKIP_DOTS)) as $file) {
        $rows[] = ['id' => substr($file, strlen($folder) + 1), 'content' => $read("$file")];
    }
    return $rows;
}

function lines($file)
{
    return array_values(preg_grep('/^[^#]/', file($file, FILE_IGNORE_NEW_LINES)));
}

chdir(getenv('STATE'));
header('Content-Type: application/json');
echo json_encode([
    'page' => files('data/pages', 'file_get_contents'),
    'media' => files('data/media', 'md5_file'),
    'user' => array_map(fn ($line) => ['id' => strtok($line, ':'), 'line' => $line], lines('conf/users.auth.php')),
    'acl' => array_map(fn ($line) => ['id' => $line], array_values(array_unique(lines('conf/acl.auth.php')))),
], JSON_INVALID_UTF8_SUBSTITUTE);
