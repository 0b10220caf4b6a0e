<?php
// Fills a new database through the app's own models: seed.php SITE
require $argv[1] . '/app/common.php';
$app = $container;

$people = [];
$accounts = [
    'swarm' => 'Sam Warner', 'other' => 'Olga Thern', 'ines' => 'Inês Carvalho', 'tomas' => 'Tomáš Novák',
    'priya' => 'Priya Raman', 'kwame' => 'Kwame Boateng',
];
foreach ($accounts as $username => $name) {
    $password = ['swarm' => 'swarm-pass-1', 'other' => 'swarm-pass-2'][$username] ?? bin2hex(random_bytes(12));
    // Managers and not admins, since an admin may open every project.
    $people[] = $app['userModel']->create(
        compact('username', 'name', 'password') + ['email' => "$username@example.com", 'role' => 'app-manager']
    );
}
$app['db']->table('users')->eq('username', 'admin')->remove();
$app['configModel']->save(['password_reset' => '0']);

$verbs = ['Review', 'Order', 'Draft', 'Measure', 'Update', 'Approve', 'Photograph', 'Price'];
$things = [
    'the window display', 'the spring catalogue', 'the delivery routes', 'the café menu', 'the storage shelves',
    'the gift vouchers', 'the staff handbook', 'the bicycle racks', 'the price labels',
];
// Each has its members, the first of whom owns it, and its number of tasks.
$projects = [
    'Shop refit' => [$people, 64], 'Online store' => [$people, 38], 'Summer fair' => [$people, 9],
    'Notes of Sam' => [[$people[0]], 4], 'Notes of Olga' => [[$people[1]], 4],
];
$n = 0;
foreach ($projects as $name => [$members, $size]) {
    $project_id = $app['projectModel']->create(
        ['name' => $name, 'is_private' => (int) (count($members) === 1), 'description' => "Plans for: $name."],
        $members[0]
    );
    foreach ($members as $member) {
        $app['projectUserRoleModel']->addUser($project_id, $member, 'project-manager');
    }
    $categories = array_map(
        fn ($name) => $app['categoryModel']->create(['project_id' => $project_id, 'name' => $name]),
        ['Buying', 'Design', 'Paperwork']
    );
    $columns = array_keys($app['columnModel']->getList($project_id));
    for ($i = 0; $i < $size; $i++, $n++) {
        $owner = $members[$i % 2 ? $i % count($members) : 0];
        $title = $verbs[$n % 8] . ' ' . $things[$n % 9];
        $task_id = $app['taskCreationModel']->create([
            'project_id' => $project_id, 'title' => $title, 'description' => "$title before the next team meeting.",
            'column_id' => $columns[$n * 7 % 11 % 4], 'category_id' => $categories[$n % 3], 'owner_id' => $owner,
            'creator_id' => $members[0], 'priority' => $n % 4, 'score' => $n % 13, 'time_estimated' => $n % 6 * 1.5,
            'color_id' => ['yellow', 'blue', 'green'][$n % 5 % 3], 'reference' => 'REF-' . (100 + $n),
            'date_due' => gmdate('Y-m-d H:i', gmmktime(12, 0, 0, 3, 1 + $n * 17 % 200, 2031)),
            'tags' => array_slice(['budget', 'supplier', 'urgent'], $n % 4, 2),
        ]);
        if ($n % 5 === 0) {
            $app['commentModel']->create(['task_id' => $task_id, 'user_id' => $owner, 'comment' => 'I asked for two quotes.']);
            foreach (['Collect the figures', 'Ask the team', 'Write it up'] as $title) {
                $app['subtaskModel']->create(compact('task_id', 'title'));
            }
        }
        if ($n % 12 === 11) {
            $app['taskStatusModel']->close($task_id);
        }
    }
}
