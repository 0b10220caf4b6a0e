<?php
// Serves /__dump, and leaves the rest to PHP's own server.

if (parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH) !== '/__dump') {
    return false;
}

// Locks, caches, sessions and the state of screens are no records.
$queries = [
    'post' => "SELECT ID AS id, p.* FROM wp_posts p WHERE post_type != 'revision' AND post_status != 'auto-draft'",
    'postmeta' => "SELECT meta_id AS id, m.* FROM wp_postmeta m WHERE meta_key NOT RLIKE '^_(edit_|pingme|encloseme)'",
    'comment' => 'SELECT comment_ID AS id, c.* FROM wp_comments c',
    'term' => 'SELECT term_id AS id, name, slug, taxonomy, description, parent
        FROM wp_terms JOIN wp_term_taxonomy USING (term_id)',
    'post_term' => "SELECT CONCAT(object_id, '-', term_taxonomy_id) AS id FROM wp_term_relationships",
    'user' => 'SELECT user_login AS id, user_pass, user_email, user_url, display_name FROM wp_users',
    'usermeta' => "SELECT CONCAT(user_login, '.', meta_key) AS id, meta_value FROM wp_usermeta JOIN wp_users ON ID = user_id
        WHERE meta_key IN ('first_name', 'last_name', 'nickname', 'description', 'wp_capabilities')",
    'option' => "SELECT option_name AS id, option_value FROM wp_options
        WHERE option_name NOT RLIKE '^_(site_)?transient_|^(cron|recently_activated|can_compress_scripts)$'",
];
$db = new mysqli('localhost', 'wordpress', '', 'wordpress', 0, getenv('STATE') . '/db/socket');
$db->set_charset('utf8mb4');
header('Content-Type: application/json');
echo json_encode(array_map(fn ($query) => $db->query($query)->fetch_all(MYSQLI_ASSOC), $queries));
