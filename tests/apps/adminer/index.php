<?php
// Every request comes here, so that the database is not served as a file.
if (parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH) !== '/') {
    http_response_code(404);
    exit;
}

function adminer_object()
{
    return new class extends Adminer {
        // SQLite takes no password, so login() checks it.
        function credentials()
        {
            return ['', $_GET['username'], ''];
        }

        function login($name, $password)
        {
            return $name === 'swarm' && $password === 'swarm-pass-1';
        }

        function loginFormField($name, $heading, $field)
        {
            $fixed = ['driver' => 'sqlite', 'server' => '', 'db' => 'library.db'];
            if (isset($fixed[$name])) {
                return "<input type='hidden' name='auth[$name]' value='$fixed[$name]'>";
            }
            // The field's script needs the menu of drivers.
            return $heading . preg_replace('~<script.*</script>~s', '', $field);
        }

        // Each visit with no session counts as a failed login, and all visitors share one address.
        function bruteForceKey()
        {
            return session_id();
        }

        function databases($flush = true)
        {
            return ['library.db'];
        }
    };
}

// With a version known, the page does not ask its makers for the latest.
$_COOKIE['adminer_version'] = '0';
require __DIR__ . '/adminer.php';
