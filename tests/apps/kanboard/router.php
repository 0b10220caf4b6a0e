<?php
// Stands in for a web server's rewrite rule: all but the assets goes to index.php.
if (preg_match('#^/(assets/|favicon\.ico)#', $_SERVER['REQUEST_URI'])) {
    return false;
}
$_SERVER['PHP_SELF'] = $_SERVER['SCRIPT_NAME'] = '/index.php';
// Its absolute links must name the port that the browser used, which may be a proxy's.
$_SERVER['SERVER_PORT'] = parse_url("//{$_SERVER['HTTP_HOST']}", PHP_URL_PORT);
require $_SERVER['DOCUMENT_ROOT'] . '/index.php';
