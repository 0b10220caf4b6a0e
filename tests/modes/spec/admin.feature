@admin
Feature: Groups in the admin
  Staff keep their colleagues in groups.

  Background:
    Given I am logged in
    And I am on "/admin/auth/group/"

  Scenario Outline: Adding the group <name>
    When I click "Add group"
    And I fill in:
      | Name | <name> ${unique} |
    And I click "Save"
    Then I should see "was added successfully"
    And the "<name> ${unique}" link in the "<name> ${unique}" row is visible
    But I should not see "Please correct the error below"

    Examples:
      | name            |
      | Reviewers       |
      | Café d'Orléans  |
