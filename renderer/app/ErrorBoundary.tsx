import { Component, type ReactNode } from 'react';
import { problemOf, type Problem } from '../../core/base/problem.ts';
import { Button } from '../parts/Button.tsx';
import { ProblemNote } from '../parts/states.tsx';

interface State {
  problem?: Problem;
}

/** Keeps a fault in one screen from taking the whole window. */
export class ErrorBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { problem: problemOf(error) };
  }

  override render(): ReactNode {
    if (!this.state.problem) return this.props.children;
    const retry = <Button onClick={() => this.setState({ problem: undefined })}>Try again</Button>;
    return (
      <div className="grow padded">
        <ProblemNote problem={this.state.problem} actions={retry} />
      </div>
    );
  }
}
