Feature: Cart

  Scenario: The total counts each item
    Given I am on "/products/1"
    When I fill "Quantity" with "2"
    And I click "Add to cart"
    Then I should see "Total: $36.00"
    And the URL is "/cart"
