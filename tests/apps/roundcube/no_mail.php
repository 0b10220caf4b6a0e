<?php
// Stands in for the mail server: it checks the two passwords, and leads from the mail pages to the contacts.

class rcube_no_mail extends rcube_imap
{
    private const PASSWORDS = ['swarm' => 'swarm-pass-1', 'other' => 'swarm-pass-2'];

    public function connect($host, $user, $pass, $port = 143, $use_ssl = null)
    {
        return (self::PASSWORDS[$user] ?? null) === $pass;
    }

    public function check_connection()
    {
        return false;
    }
}

class no_mail extends rcube_plugin
{
    public function init()
    {
        $this->add_hook('login_after', fn () => ['_task' => 'addressbook']);
        $this->add_hook('startup', function ($page) {
            $app = rcmail::get_instance();
            if ($page['task'] === 'mail' && $app->user->ID) {
                $app->output->redirect(['_task' => 'addressbook']);
            }
            return $page;
        });
    }
}
