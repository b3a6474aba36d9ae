<ServerManagerConfiguration>
  <ProxyGroup name="sources">
    <SourceProxy name="TracerSimulator" class="vtkTracerSimulator" label="Tracer Simulator">
      <Documentation short_help="Simulate a tracer record whose truth is known."
                     long_help="Simulate tracer at the wells of an aquifer with fast channels.">
        Solves Darcy flow and conservative transport in an aquifer with meandering channels, between
        pressures of +100 and -100 that fluctuate. Tracer is injected and measured at the sites.
        Lengths are in cells of the grid, and one step is one second.

        Apply Multiscale Graph to Sites, and compare the result with the truth: TrueVelocity at the
        sites, Permeability and the mean Velocity on the Aquifer, and the True Response to one unit
        at Source Site, with its 90% bands. The Injection Log lists the releases of a slug test.
      </Documentation>

      <IntVectorProperty name="NumberOfSites" command="SetNumberOfSites"
                         number_of_elements="1" default_values="275">
        <IntRangeDomain name="range" min="2"/>
        <Documentation>
          How many wells there are. The aquifer grows with them.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NumberOfSteps" command="SetNumberOfSteps"
                         number_of_elements="1" default_values="12500">
        <IntRangeDomain name="range" min="2"/>
        <Documentation>
          How many times each well is sampled.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="Injections" command="SetInjections"
                         number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Continuous"/>
          <Entry value="1" text="Rare"/>
          <Entry value="2" text="Slugs"/>
          <Entry value="3" text="Leaks"/>
        </EnumerationDomain>
        <Documentation>
          Continuous adds 0 to 5 units at every site and step. Rare adds as much on average, in one
          step out of fifty. Slugs is a field test with a few releases of 1,000 units among widely
          spaced wells: try it with 40 sites and 100 steps. Leaks lets a few such wells leak all the
          time, at rates that wander: try it with 400 steps.
        </Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="NumberOfInjectors" command="SetNumberOfInjectors"
                         number_of_elements="1" default_values="0" panel_visibility="advanced">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>
          How many of the sites inject, spread evenly from left to right. Zero means all.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Injections" values="0 1"/>
        </Hints>
      </IntVectorProperty>
      <IntVectorProperty name="NumberOfReleases" command="SetNumberOfReleases"
                         number_of_elements="1" default_values="3">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          How many slugs or leaks there are, each at its own site.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Injections" values="2 3"/>
        </Hints>
      </IntVectorProperty>
      <IntVectorProperty name="ReleaseDuration" command="SetReleaseDuration"
                         number_of_elements="1" default_values="1">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          Over how many steps each slug is spread.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Injections" value="2"/>
        </Hints>
      </IntVectorProperty>
      <IntVectorProperty name="SampleSources" command="SetSampleSources"
                         number_of_elements="1" default_values="1">
        <BooleanDomain name="bool"/>
        <Documentation>
          If this is off, the wells of the slugs or of the leaks have no values.
        </Documentation>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility"
                                   property="Injections" values="2 3"/>
        </Hints>
      </IntVectorProperty>
      <IntVectorProperty name="Seed" command="SetSeed"
                         number_of_elements="1" default_values="0">
        <Documentation>
          Each seed gives another aquifer, other sites and other injections.
        </Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="MeasurementNoise" command="SetMeasurementNoise"
                            number_of_elements="1" default_values="0.05" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The standard deviation of the measurement error, as a share of that of the site's signal
          or, for slugs, of the value measured.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="ChannelSpeed" command="SetChannelSpeed"
                            number_of_elements="1" default_values="0.7" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0.001"/>
        <Documentation>
          The median speed in the channels, in cells per step.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PermeabilityContrast" command="SetPermeabilityContrast"
                            number_of_elements="1" default_values="80" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="1"/>
        <Documentation>
          The median permeability of the channels over that of the background.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Diffusivity" command="SetDiffusivity"
                            number_of_elements="1" default_values="0.05" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>
          The rate at which tracer spreads in still water, in square cells per step.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Dispersivity" command="SetDispersivity"
                            number_of_elements="1" default_values="0.5" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0.5"/>
        <Documentation>
          Flowing water spreads tracer faster, by this length in cells times its speed. The grid
          cannot resolve less than half a cell.
        </Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PressureFluctuation" command="SetPressureFluctuation"
                            number_of_elements="1" default_values="0.1" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0" max="1"/>
        <Documentation>
          The standard deviation of the boundary pressures over their mean. A tenth is 20 dB.
        </Documentation>
      </DoubleVectorProperty>
      <StringVectorProperty name="SourceSite" command="SetSourceSite"
                            number_of_elements="1" default_values="" panel_visibility="advanced">
        <Documentation>
          Where the True Response starts, such as W012. Left empty, it is the first site in a
          channel.
        </Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="Horizon" command="SetHorizon"
                         number_of_elements="1" default_values="200" panel_visibility="advanced">
        <IntRangeDomain name="range" min="1"/>
        <Documentation>
          The length of the True Response, in steps.
        </Documentation>
      </IntVectorProperty>

      <DoubleVectorProperty name="TimestepValues" repeatable="1" information_only="1">
        <TimeStepsInformationHelper/>
      </DoubleVectorProperty>

      <PropertyGroup label="Record">
        <Property name="NumberOfSites"/>
        <Property name="NumberOfSteps"/>
        <Property name="Injections"/>
        <Property name="NumberOfInjectors"/>
        <Property name="NumberOfReleases"/>
        <Property name="ReleaseDuration"/>
        <Property name="SampleSources"/>
        <Property name="Seed"/>
        <Property name="MeasurementNoise"/>
      </PropertyGroup>
      <PropertyGroup label="Aquifer">
        <Property name="ChannelSpeed"/>
        <Property name="PermeabilityContrast"/>
        <Property name="Diffusivity"/>
        <Property name="Dispersivity"/>
        <Property name="PressureFluctuation"/>
      </PropertyGroup>
      <PropertyGroup label="True Response">
        <Property name="SourceSite"/>
        <Property name="Horizon"/>
      </PropertyGroup>

      <OutputPort index="0" name="Sites"/>
      <OutputPort index="1" name="Aquifer"/>
      <OutputPort index="2" name="True Response"/>
      <OutputPort index="3" name="Injection Log"/>

      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
        <RepresentationType port="0" view="RenderView" type="Graph Arrows"/>
        <RepresentationType port="1" view="RenderView" type="Surface"/>
        <View port="2" type="None"/>
        <View port="3" type="None"/>
        <Plotable/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
