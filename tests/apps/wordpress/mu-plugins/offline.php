<?php
// Plugin Name: Offline
// Description: Keeps the server and the browser from calling other hosts.

add_filter('pre_http_request', fn () => new WP_Error('offline', 'This site makes no requests.'));
add_filter('pre_wp_mail', '__return_true');
add_filter('xmlrpc_enabled', '__return_false');
add_filter('should_load_remote_block_patterns', '__return_false');
add_filter('admin_email_check_interval', '__return_zero');
remove_action('enqueue_block_editor_assets', 'wp_enqueue_editor_block_directory_assets');
foreach (['core', 'plugins', 'themes'] as $kind) {
    remove_action('admin_init', "_maybe_update_$kind");
}
remove_action('load-plugins.php', 'wp_update_plugins');
remove_action('load-themes.php', 'wp_update_themes');
add_action('wp_dashboard_setup', function () {
    remove_meta_box('dashboard_primary', 'dashboard', 'side');
    remove_meta_box('dashboard_site_health', 'dashboard', 'normal');
});

// Avatars, emoji, the sample pictures of blocks and patterns and those of the About pages come from other hosts.
const BLANK_PICTURE = WP_HOME . '/wp-includes/images/blank.gif';
add_filter('get_avatar_url', fn () => BLANK_PICTURE);
add_filter('wp_resource_hints', '__return_empty_array');
add_filter('tiny_mce_plugins', fn ($plugins) => array_diff($plugins, ['wpemoji']));
remove_action('wp_head', 'print_emoji_detection_script', 7);
remove_action('embed_head', 'print_emoji_detection_script');
add_action('after_setup_theme', fn () => remove_theme_support('core-block-patterns'));
add_action('admin_init', function () {
    remove_action('admin_print_scripts', 'print_emoji_detection_script');
    if (in_array($GLOBALS['pagenow'], ['about.php', 'credits.php', 'freedoms.php', 'privacy.php'])) {
        ob_start(fn ($page) => preg_replace('#https://s\.w\.org/[^"\s]*#', BLANK_PICTURE, $page));
    }
});
// Some of those addresses are in its scripts, where only the browser can stop them.
if (PHP_SAPI !== 'cli') {
    header("Content-Security-Policy: default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:");
}
