<?php
// Among the background jobs are update checks and mail.
define('_DEBUG_BLOCK_QUEUE', true);

// Debian builds SPIP for PHP 8.4, and this is the one function of it that PHP 8.2 lacks.
function array_any(array $items, callable $test): bool
{
    foreach ($items as $key => $item) {
        if ($test($item, $key)) {
            return true;
        }
    }
    return false;
}

// The script disables these. With stand-ins, SPIP sees a host that does not answer in place of a crash.
function fsockopen() { return false; }
function stream_socket_client() { return false; }
function dns_get_record() { return false; }
function gethostbyname($name) { return $name; }
