<?php
$database_type = 'mysql';
$database_default = $database_username = 'cacti';
$database_hostname = 'localhost';
$database_password = '';
$database_port = '3306';
$database_retries = 2;
$database_ssl = $database_persist = $cacti_db_session = false;
$database_ssl_key = $database_ssl_cert = $database_ssl_ca = '';
$poller_id = 1;
$url_path = '/';
$cacti_session_name = 'Cacti';
$path_csrf_secret = getenv('STATE') . '/secret.php';

// A call of a disabled function would end the request.
foreach (explode(',', getenv('STUBS')) as $stub) {
    function_exists($stub) || eval("function $stub() { return false; }");
}
