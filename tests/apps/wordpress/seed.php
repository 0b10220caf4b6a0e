<?php
// Fills a new database with the site of a community garden, through the app's own functions: seed.php SITE
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = '127.0.0.1';
require $argv[1] . '/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

// In place of the sample post, page and comment.
function wp_install_defaults()
{
    wp_insert_term('Uncategorized', 'category');
}

function paragraphs(...$texts)
{
    return implode("\n\n", array_map(fn ($text) => "<!-- wp:paragraph -->\n<p>$text</p>\n<!-- /wp:paragraph -->", $texts));
}

function day($n)
{
    return gmdate('Y-m-d H:i:s', gmmktime(9, 0, 0, 1, 8, 2024) + $n * 86400 + $n % 7 * 3900);
}

wp_install('Wharf Gardens', 'swarm', 'swarm@example.com', false, '', 'swarm-pass-1');
$options = [
    'blogdescription' => 'News from the plots by the canal', 'show_avatars' => 0, 'ping_sites' => '',
    'default_pingback_flag' => 0, 'default_ping_status' => 'closed', 'permalink_structure' => '', 'fresh_site' => 0,
];
foreach ($options as $name => $value) {
    update_option($name, $value);
}
wp_set_current_user(1);

$names = [
    'Sam Warner', 'Olga Thern', 'Inês Carvalho', 'Tomáš Novák', 'Priya Raman', 'Kwame Boateng', 'Hana Sato', 'Luis Ortega',
];
foreach (['Ada', 'Ben', 'Chloé', 'Dev', 'Elif', 'Finn'] as $first) {
    foreach (['Marsh', 'Okafor', 'Lindqvist', 'Byrne', 'Haddad', 'Kowal'] as $last) {
        $names[] = "$first $last";
    }
}
$roles = ['administrator', 'editor', 'editor', 'author', 'author', 'author', 'contributor', 'contributor'];
foreach ($names as $n => $name) {
    [$first, $last] = explode(' ', $name);
    $login = ['swarm', 'other'][$n] ?? sanitize_title($name);
    $user = [
        'user_login' => $login, 'user_email' => "$login@example.com", 'first_name' => $first, 'last_name' => $last,
        'display_name' => $name, 'role' => $roles[$n] ?? 'subscriber', 'description' => 'Tends plot ' . ($n + 1) . '.',
        'user_url' => $n % 3 ? "https://example.com/$login" : '',
    ];
    $password = $n === 1 ? 'swarm-pass-2' : wp_generate_password();
    $id = $n ? wp_insert_user($user + ['user_pass' => $password]) : wp_update_user($user + ['ID' => 1]);
    // They have all seen the editor's tour.
    $seen = ['welcomeGuide' => false];
    update_user_meta($id, 'wp_persisted_preferences', ['core/edit-post' => $seen, 'core/edit-widgets' => $seen]);
}

$categories = [];
$tree = ['Growing' => ['Vegetables', 'Fruit', 'Herbs'], 'Events' => ['Workshops', 'Open days'], 'Recipes' => [], 'Notices' => []];
foreach ($tree as $name => $children) {
    $categories[] = $parent = wp_insert_term($name, 'category', ['description' => "$name at the gardens."])['term_id'];
    foreach ($children as $child) {
        $categories[] = wp_insert_term($child, 'category', compact('parent'))['term_id'];
    }
}
$crops = [
    'tomatoes', 'leeks', 'rhubarb', 'garlic', 'squash', 'beans', 'apples', 'basil', 'potatoes', 'currants', 'kale', 'beetroot',
];
$topics = [
    'beginners', 'compost', 'watering', 'tools', 'seeds', 'pests', 'bees', 'frost', 'mulch', 'children', 'volunteers', 'soil',
    'greenhouse', 'pruning', 'weeds', 'shade', 'containers', 'wildlife', 'pond', 'paths', 'market', 'preserves', 'rain',
    'birds', 'fences', 'cuttings', 'manure', 'netting', 'raised beds',
];

$pictures = [];
foreach ([...$crops, ...$topics, 'gate', 'shed', 'canal'] as $n => $subject) {
    $file = wp_upload_dir('2024/01')['path'] . '/' . sanitize_title($subject) . '.png';
    $picture = imagecreate(140, 105);
    imagecolorallocate($picture, 40 + $n * 37 % 120, 90 + $n * 23 % 90, 40 + $n * 53 % 100);
    imagestring($picture, 4, 10, 45, $subject, imagecolorallocate($picture, 255, 255, 255));
    imagepng($picture, $file);
    $pictures[] = $id = wp_insert_attachment([
        'post_title' => ucfirst($subject), 'post_excerpt' => "From the album: $subject.", 'post_mime_type' => 'image/png',
        'post_date' => day($n * 3), 'post_author' => $n % 4 + 1,
    ], $file);
    wp_update_attachment_metadata($id, wp_generate_attachment_metadata($id, $file));
    update_post_meta($id, '_wp_attachment_image_alt', "A picture of $subject");
}

$published = [];
$headlines = ['Sowing %s', 'How we water %s', 'Harvesting %s', 'Cooking with %s', 'Storing %s for winter', 'Your questions on %s'];
for ($n = 0; $n < 72; $n++) {
    $crop = $crops[$n % 12];
    $status = [4 => 'draft', 9 => 'pending', 13 => 'draft', 16 => 'private'][$n % 19] ?? 'publish';
    $id = wp_insert_post([
        'post_title' => sprintf($headlines[(intdiv($n, 12) + $n) % 6], $crop), 'post_status' => $status,
        'post_author' => $n % 5 + 1, 'post_date' => day($n * 5), 'post_category' => [$categories[$n % 9]],
        'post_content' => paragraphs("This week in the garden we turned to the $crop.", 'Bring gloves on Saturday.'),
        'post_excerpt' => $n % 2 ? "Notes on $crop from the plots." : '',
        'tags_input' => [$crop, $topics[$n % 29], ...($n % 3 ? [] : ['beginners']), ...($n % 6 - 1 ? [] : ['compost'])],
    ]);
    if ($n % 3 === 0) {
        set_post_thumbnail($id, $pictures[$n % 12]);
    }
    if ($status === 'publish') {
        $published[$id] = $n * 5;
    }
}

$remarks = [
    'This worked well on our plot.', 'Does it matter if the bed is in shade?', 'I have spare seedlings to give away.',
    'Thank you, we will try it next year.', 'Could there be a workshop on this?', 'The slugs had most of mine.',
    'My neighbour swears by straw.',
];
for ($n = 0; $n < 66; $n++) {
    $post = array_keys($published)[$n * $n % count($published)];
    $name = $names[8 + $n % 36];
    wp_insert_comment([
        'comment_post_ID' => $post, 'comment_author' => $name, 'comment_author_email' => sanitize_title($name) . '@example.com',
        'comment_content' => $remarks[$n % 7], 'comment_date' => day($published[$post] + 1 + $n),
        'comment_approved' => $n % 22 === 21 ? 'spam' : (int) ($n % 8 !== 3),
    ]);
}

$menu = wp_create_nav_menu('Main menu');
$sections = [
    'About us' => ['History', 'Committee', 'Minutes', 'Partners', 'Press', 'Annual report'],
    'Plots' => ['Waiting list', 'Fees', 'Rules', 'Site map', 'Sheds', 'Water supply', 'Giving up a plot'],
    'Visit' => ['Opening hours', 'Directions', 'Access', 'School visits', 'Café'],
    'Help out' => ['Work days', 'Donations', 'Tool library', 'Seed swap'],
    'Contact' => [],
];
$n = 0;
$page = function ($title, $parent) use (&$n) {
    return wp_insert_post([
        'post_type' => 'page', 'post_title' => $title, 'post_parent' => $parent, 'post_status' => 'publish',
        'post_author' => $n % 3 + 1, 'post_date' => day($n++), 'post_content' => paragraphs("$title: what members should know."),
    ]);
};
foreach ($sections as $title => $children) {
    $parent = $page($title, 0);
    array_map(fn ($child) => $page($child, $parent), $children);
    wp_update_nav_menu_item($menu, 0, [
        'menu-item-type' => 'post_type', 'menu-item-object' => 'page', 'menu-item-object-id' => $parent,
        'menu-item-status' => 'publish',
    ]);
}
set_theme_mod('nav_menu_locations', ['primary' => $menu]);
