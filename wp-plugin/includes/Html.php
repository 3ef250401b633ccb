<?php

/**
 * Markup that is ready to print. Any other string is text, and tag() escapes it.
 */

declare(strict_types=1);

namespace Affinitas;

final class Html
{
    public function __construct(private readonly string $markup)
    {
    }

    public function __toString(): string
    {
        return $this->markup;
    }
}
