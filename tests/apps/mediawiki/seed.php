<?php
// A walking club's pages: more walks than a list or a search shows at once, and one long history.
use MediaWiki\MediaWikiServices;
use MediaWiki\Revision\SlotRecord;

require getenv('MW_INSTALL_PATH') . '/maintenance/Maintenance.php';

class Seed extends Maintenance
{
    private function save(User $user, string $name, string $text, string $summary): void
    {
        $title = Title::newFromText($name);
        $updater = MediaWikiServices::getInstance()->getWikiPageFactory()->newFromTitle($title)->newPageUpdater($user);
        $updater->setContent(SlotRecord::MAIN, ContentHandler::makeContent($text, $title));
        $updater->saveRevision(CommentStoreComment::newUnsavedComment($summary));
        DeferredUpdates::doUpdates();
    }

    public function execute()
    {
        $swarm = User::newFromName('swarm');
        $other = User::createNew('Other');
        $other->changeAuthenticationData(['username' => 'Other', 'password' => 'swarm-pass-2', 'retype' => 'swarm-pass-2']);
        $users = [$swarm, $other];

        $grades = ['Easy', 'Moderate', 'Hard'];
        foreach ($grades as $grade) {
            $this->save($swarm, "Category:$grade walks", "Walks that the club grades as '''$grade'''.", 'Add a grade');
        }
        $sights = ['a ruined mill', 'the café by the ford', 'a slate quarry', 'two stone bridges', 'a heronry'];
        $walks = [];
        foreach (['Alder', 'Bracken', 'Curlew', 'Drover', 'Ember', 'Foxglove', 'Gorse', 'Hazel', 'Juniper', 'Kestrel'] as $first) {
            foreach (['Beck', 'Crag', 'Edge', 'Moor', 'Ridge', 'Tarn'] as $second) {
                $n = count($walks);
                $walks[] = $name = "$first $second";
                $length = 4 + $n * 7 % 19;
                $text = "'''$name''' is a walk of $length km that passes {$sights[$n % 5]}.\n\n"
                    . "== Route ==\nLeave the lane at gate $n and keep the wall on your left.\n\n"
                    . "== Getting there ==\nTake bus " . (10 + $n % 8) . ". Read the [[Kit list]] first.\n\n"
                    . "[[Category:{$grades[$n % 3]} walks]]";
                $this->save($users[$n % 2], $name, $text, "Describe $name");
            }
        }
        $this->save($swarm, 'Kit list', "* Boots\n* Map and compass\n* Whistle\n* Something warm", 'Start the list');
        $log = 'Where the club has been.';
        foreach (array_slice($walks, 0, 55) as $n => $name) {
            $log .= "\n# [[$name]], " . (3 + $n * 5 % 14) . ' walkers';
            $this->save($users[$n % 2], 'Outings', $log, "Log the outing to $name");
        }
        $this->save($other, 'Talk:Kit list', "== Gaiters ==\nWorth adding for the winter?", 'Ask about gaiters');
        $this->save($other, 'Old quarry path', 'The landowner has closed this path.', 'Note the closure');
        $this->save($swarm, 'MediaWiki:Sidebar', "* navigation\n** mainpage|mainpage-description\n"
            . "** Special:AllPages|All pages\n** recentchanges-url|recentchanges\n", 'Keep the links on this wiki');
        $this->save($swarm, 'Main Page', "The club's walks, by grade: [[:Category:Easy walks|easy]], "
            . "[[:Category:Moderate walks|moderate]] and [[:Category:Hard walks|hard]].\n\n"
            . "See also the [[Kit list]] and our [[Outings]]. Still to be written: [[Larch Wood]] and [[Winter programme]].",
            'Welcome the members');

        $services = MediaWikiServices::getInstance();
        $closed = $services->getWikiPageFactory()->newFromTitle(Title::newFromText('Old quarry path'));
        $services->getDeletePageFactory()->newDeletePage($closed, $swarm)->deleteUnsafe('The path is closed');
        foreach (array_slice($walks, 0, 16) as $n => $name) {
            $services->getWatchlistManager()->addWatch($users[$n % 2], Title::newFromText($name));
        }
        DeferredUpdates::doUpdates();
        $services->getJobRunner()->run([]);
    }
}

$maintClass = Seed::class;
require RUN_MAINTENANCE_IF_MAIN;
